//! Figures are well-formed whatever their text and numbers.

use noisy_newton_plot::{Axis, Figure, Panel, Series};

fn figure(label: &str, points: &[[f64; 2]]) -> Figure {
    let panel = Panel::new("", Axis::log("m_{a}", 0.1, 10.0), Axis::probability("p"));
    Figure::new("", "", "", vec![panel.with([Series::condition(0, label, points.to_vec())])])
}

#[test]
fn text_stays_text_and_subscripts_are_lowered() {
    let figure = figure("<script>&\u{7}_{", &[[1.0, 0.5]]);
    let svg = figure.svg().unwrap();
    assert!(svg.contains("&lt;script&gt;&amp; _{") && svg.contains(r#"font-size="75%">a</tspan>"#));
    assert!(figure.png().unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn points_beyond_the_axes_are_left_out() {
    let circles =
        |points: &[[f64; 2]]| figure("", points).svg().unwrap().matches("<circle").count();
    assert_eq!(circles(&[[1.0, 0.5], [-1.0, 0.5], [f64::NAN, 0.0], [2.0, 7.0], [3.0, 1.0]]), 2);
}
