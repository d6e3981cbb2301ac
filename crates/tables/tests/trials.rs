//! What the columns of a trial table mean, and the complaints about bad ones.

use noisy_newton_tables::{
    Cell, Table, answers, derive, drop_unanswered, require_collisions, scenes,
};

fn table(text: &str) -> Table {
    let mut lines = text.lines().map(|line| line.split(','));
    let mut table = Table::with_columns(lines.next().unwrap());
    lines.for_each(|fields| table.push(fields.map(Cell::from)));
    table
}

fn derived(text: &str, name: &str) -> Vec<Option<f64>> {
    let mut table = table(text);
    derive(&mut table, name).unwrap();
    table.require(name).unwrap().cells.iter().map(Cell::number).collect()
}

#[test]
fn masses_and_restitution_stand_in_for_final_velocities() {
    let direct = scenes(&table("U_A,u_b,v_a,v_b,gap\n4,0,2,6,0")).unwrap();
    assert_eq!(scenes(&table("u_a,u_b,mass_ratio,restitution\n4,0,3,1")).unwrap(), direct);
    assert_eq!(
        scenes(&table("u_a,u_b,v_a,v_b,mass_ratio,restitution\n4,0,2,6,3,1")).unwrap(),
        direct
    );
}

#[test]
fn an_occluded_velocity_is_hidden_and_may_be_empty() {
    let scenes = scenes(&table("u_a,u_b,v_a,v_b,occluded\n,NA,1,2,Initial\n3,0,1,2,v_b")).unwrap();
    assert_eq!(scenes[0].stimulus.seen, [None, None, Some(1.0), Some(2.0)]);
    assert_eq!(scenes[1].stimulus.seen, [Some(3.0), Some(0.0), Some(1.0), None]);
}

#[test]
fn bad_displays_are_named_by_row_and_column() {
    let cases = [
        ("u_a,u_b,v_a\n3,0,1", "no column 'v_b'"),
        ("u_a,u_b,v_a,v_b\n3,0,1,2\n3,0,,2", "row 2, column 'v_a': the velocity is empty"),
        ("u_a,u_b,v_a,v_b\nNaN,0,1,2", "column 'u_a': 'NaN' is not a finite number"),
        ("u_a,u_b,v_a,v_b\n3,0,1,1.234.567", "'1.234.567' is not a finite number"),
        ("u_a,u_b,v_a,v_b,mass_ratio\n4,0,2,6,0.33", "which imply 3.000"),
        ("u_a,u_b,v_a,v_b,restitution\n4,0,2,6,0.5", "which imply 1.000"),
        ("u_a,u_b,mass_ratio,restitution\n0,4,3,1", "must meet"),
        ("u_a,u_b,v_a,v_b,delay\n4,0,0,4,70", "column 'delay': the delay must be in seconds"),
        ("u_a,u_b,v_a,v_b,occluded\n4,0,0,4,yes", "occluded must be none or initial"),
    ];
    for (text, expected) in cases {
        let complaint = scenes(&table(text)).unwrap_err().to_string();
        assert!(complaint.contains(expected), "{complaint}");
    }
    let unsigned = table("u_a,u_b,v_a,v_b\n3,0,1,2\n3,0,2,1");
    assert_eq!(
        require_collisions(&unsigned, &scenes(&unsigned).unwrap()).unwrap_err().place,
        "row 2"
    );
}

#[test]
fn time_outs_are_counted_and_never_scored() {
    let mut trials = table("participant,response\n007,1.0\n007,None\n7,\n7,NaN\n7,FALSE");
    assert_eq!(
        drop_unanswered(&mut trials, "response").unwrap(),
        [("007".into(), 1), ("7".into(), 2)]
    );
    assert_eq!(
        answers(&trials, "response").unwrap().iter().map(|a| a.yes).collect::<Vec<_>>(),
        [1.0, 0.0]
    );
    assert!(answers(&table("response\n1\n2"), "response").is_err());
    assert!(answers(&table("response,trials\n11,10"), "response").is_err());
}

#[test]
fn derived_columns_follow_the_faster_object() {
    let trials =
        "u_a,u_b,mass_ratio,restitution,response\n4,-2,2,0.5,1\n2,-4,2,0.5,1\n3.18,-3.17,0.5,0.5,1";
    assert_eq!(derived(trials, "faster_ratio"), [Some(2.0), Some(0.5), None]);
    assert_eq!(derived(trials, "chose_faster"), [Some(1.0), Some(0.0), None]);
    assert_eq!(derived(trials, "correct"), [Some(1.0), Some(1.0), Some(0.0)]);
    assert_eq!(derived("u_a,u_b,v_a,v_b\n4,0,2,6", "mass_ratio"), [Some(3.0)]);
}

#[test]
fn groups_merge_spellings_of_a_number_but_not_labels() {
    let groups = table("level\n2\n1.0\n007\n1\n7").groups(&["level"]).unwrap();
    let summary: Vec<_> = groups.iter().map(|group| (group.label(), group.rows.len())).collect();
    assert_eq!(summary, [("1".into(), 2), ("2".into(), 1), ("7".into(), 1), ("007".into(), 1)]);
}

#[test]
fn a_result_never_takes_the_name_of_an_input() {
    let mut table = table("p,input_p\n1,2");
    table.add("p", [Cell::from(3.0)]);
    let names: Vec<_> = table.columns().map(|column| column.name.as_str()).collect();
    assert_eq!(names, ["input_p", "input_input_p", "p"]);
}
