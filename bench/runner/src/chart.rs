//! The rows' ratios beside their goals, as a picture for the manual.

use std::fmt::Write;

pub struct Bar {
    pub row: &'static str,
    /// Over the fastest peer.
    pub ratio: f64,
    pub goal: f64,
}

const WIDTH: f64 = 760.0;
const ROW_HEIGHT: f64 = 24.0;
/// Where a ratio of 1 lies, and the length of each tenfold.
const START: f64 = 200.0;
const DECADE: f64 = 145.0;
const TOP: f64 = 44.0;
const MET: &str = "#e8832a";
const MISSED: &str = "#9aa3b2";

pub fn svg(bars: &[Bar]) -> Result<String, std::fmt::Error> {
    let (x_of, bottom) = (|ratio: f64| START + DECADE * ratio.log10(), TOP + ROW_HEIGHT * bars.len() as f64);
    let mut out = String::new();
    let height = bottom + 28.0;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" font-family="sans-serif" font-size="13">"#
    )?;
    writeln!(out, r##"<rect width="100%" height="100%" rx="8" fill="#16181d"/><g fill="#e6e8ec">"##)?;
    writeln!(
        out,
        r#"<text x="14" y="26">Times as fast as the fastest peer. A white mark is the goal, and a grey bar falls short of it.</text>"#
    )?;
    for ratio in [1.0, 10.0, 100.0, 1000.0] {
        let (x, y) = (x_of(ratio), bottom + 16.0);
        writeln!(
            out,
            r##"<path d="M{x} {TOP}V{bottom}" stroke="#3a3f4a"/><text x="{x}" y="{y}" text-anchor="middle">{ratio}×</text>"##
        )?;
    }
    for (number, &Bar { row, ratio, goal }) in bars.iter().enumerate() {
        let (top, end, mark) = (TOP + ROW_HEIGHT * number as f64 + 4.0, x_of(ratio), x_of(goal));
        let (left, length, fill) = (end.min(START), (end - START).abs(), if ratio >= goal { MET } else { MISSED });
        let (baseline, label, decimals) = (top + 13.0, end.max(mark) + 8.0, usize::from(ratio < 20.0));
        writeln!(
            out,
            r#"<text x="14" y="{baseline}">{row}</text><rect x="{left:.0}" y="{top}" width="{length:.0}" height="16" fill="{fill}"/>"#
        )?;
        writeln!(
            out,
            r#"<path d="M{mark:.0} {top}m0-2v20" stroke="white" stroke-width="2"/><text x="{label:.0}" y="{baseline}">{ratio:.decimals$}×</text>"#
        )?;
    }
    Ok(out + "</g></svg>\n")
}
