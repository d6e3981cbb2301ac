//! Text tables as people really save them.

use noisy_newton_files::{Format, Staging, parse_delimited, render};
use noisy_newton_tables::Table;

const CLEAN: &str = "participant,u_a,response\n007,1.5,1\n\"'=1+1, <b>\",-2,\n";

fn read(text: &str) -> Table {
    parse_delimited("f.csv", text.as_bytes()).unwrap()
}

fn written(table: &Table, format: Format) -> String {
    String::from_utf8(render(table, format).unwrap()).unwrap()
}

#[test]
fn every_layout_reads_as_the_clean_table() {
    let layouts = [
        CLEAN,
        "\u{feff}participant,u_a,response,\r\n007,1.5,1,\r\n\"=1+1, <b>\",-2,,\r\n",
        "participant;u_a;response\n007;1,5;1\n=1+1, <b>;-2;",
        "participant\tu_a\tresponse\r007\t1.5\t1\r=1+1, <b>\t-2\t\r",
        "\nStudy 1, pilot\n\n\"participant\",\"u_a\",\"response\"\n,,\n\"007\",\"1.5\",\"1\"\n\n\"=1+1, <b>\",\"-2\",\"\"\n\n",
        "participant,u_a,response\n007,1.5,1\nparticipant,u_a,response\n\"=1+1, <b>\",-2,\n",
    ];
    for layout in layouts {
        assert_eq!(written(&read(layout), Format::Csv), CLEAN, "{layout:?}");
    }
}

#[test]
fn lines_are_counted_through_blank_rows_and_quoted_breaks() {
    let table = read("Title\n\na,b\n1,\"two\nlines\"\n\n3,4\n");
    assert_eq!([table.place(0), table.place(1)], ["f.csv, line 4", "f.csv, line 7"]);
}

#[test]
fn broken_files_are_named_with_their_line() {
    let cases: [(&[u8], &str); 6] = [
        (b"", "f.csv: the file is empty"),
        (b"a,b\n1,2\n1,2,3\n1,2\n", "f.csv, line 3, column 3: the row has 3 fields"),
        (b"a,b\n1,5,2\n", "f.csv, line 2, column 3"),
        (b"a,b\n1,2\n1,\"2\n1,2\n", "f.csv, line 3: a quotation mark"),
        (b"a,a\n1,2\n", "two different columns"),
        (b"a,b\n\xe9,2\n", "not UTF-8"),
    ];
    for (bytes, expected) in cases {
        let complaint = parse_delimited("f.csv", bytes).unwrap_err().to_string();
        assert!(complaint.contains(expected), "{complaint}");
    }
}

#[test]
fn json_has_numbers_as_numbers_and_names_as_text() {
    let rows: serde_json::Value =
        serde_json::from_str(&written(&read(CLEAN), Format::Json)).unwrap();
    assert_eq!(rows[0], serde_json::json!({"participant": "007", "u_a": 1.5, "response": 1}));
    assert!(rows[1]["response"].is_null());
}

#[test]
fn staged_files_appear_only_when_committed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("result.csv");
    Staging::replace(&path, b"old").unwrap();
    let mut abandoned = Staging::default();
    abandoned.add(&path, b"new").unwrap();
    drop(abandoned);
    assert_eq!(std::fs::read(&path).unwrap(), b"old");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}
