//! Workbooks and Parquet files, and the limits on input.

use noisy_newton_files::{Format, parse_delimited, read, render};
use polars::prelude::{ParquetWriter, df};
use rust_xlsxwriter::Workbook;

const CLEAN: &str = "participant,u_a,response\n007,0.1,1\n'=1+1,-2,\n";

fn as_csv(path: &std::path::Path) -> String {
    String::from_utf8(render(&read(path).unwrap(), Format::Csv).unwrap()).unwrap()
}

#[test]
fn a_written_workbook_and_a_parquet_file_read_as_the_clean_table() {
    let folder = tempfile::tempdir().unwrap();
    let [book, parquet] = ["t.xlsx", "t.parquet"].map(|name| folder.path().join(name));
    let table = parse_delimited("t.csv", CLEAN.as_bytes()).unwrap();
    std::fs::write(&book, render(&table, Format::Xlsx).unwrap()).unwrap();
    let mut frame =
        df!("participant" => ["007", "=1+1"], "u_a" => [0.1f32, -2.5], "response" => [Some(1i8), None]).unwrap();
    ParquetWriter::new(std::fs::File::create(&parquet).unwrap()).finish(&mut frame).unwrap();
    assert_eq!(as_csv(&book), CLEAN);
    assert_eq!(as_csv(&parquet), CLEAN.replace("-2", "-2.5"));
}

#[test]
fn two_sheets_of_data_must_be_told_apart() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut book) = (folder.path().join("t.xlsx"), Workbook::new());
    book.add_worksheet().write(0, 0, "Notes on the study").unwrap();
    for name in ["pilot", "main"] {
        let sheet = book.add_worksheet().set_name(name).unwrap();
        sheet.write_row(2, 1, ["phase", "x"]).unwrap().write_row(3, 1, [name, "1"]).unwrap();
    }
    book.save(&path).unwrap();
    assert!(read(&path).unwrap_err().problem.contains("(pilot, main)"));
    assert_eq!(as_csv(&folder.path().join("t.xlsx#main")), "phase,x\nmain,1\n");
}

#[test]
fn input_past_the_limits_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let [text, sparse] = ["t.csv", "t.xlsx"].map(|name| folder.path().join(name));
    std::fs::File::create(&text).unwrap().set_len(2 << 30).unwrap();
    let mut book = Workbook::new();
    book.add_worksheet().write(1_000_000, 16_000, 1).unwrap();
    book.save(&sparse).unwrap();
    assert!([text, sparse].iter().all(|path| read(path).unwrap_err().problem.contains("limit")));
}

#[test]
fn decimal_commas_are_read_only_in_a_column_that_shows_them_to_be_such() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut book) = (folder.path().join("t.xlsx"), Workbook::new());
    book.add_worksheet()
        .write_row_matrix(0, 0, [["x", "y"], ["1,575", "1,575"], ["0,5", "2"]])
        .unwrap();
    book.save(&path).unwrap();
    assert_eq!(as_csv(&path), "x,y\n1.575,\"1,575\"\n0.5,2\n");
}
