//! `boxes explain`.

use std::io::Write;

use perfect_play::boxes;
use serde_json::json;

use super::{set_count, set_counts};
use crate::args::BoxesExplainArgs;
use crate::failure::Failure;
use crate::input;
use crate::picture::Picture;
use crate::replacement::beside;

pub fn explain(args: &BoxesExplainArgs, out: &mut impl Write) -> Result<(), Failure> {
    if let Some(total) = args.total {
        return explain_total(total, args, out);
    }
    if let [total] = input::list::<u64>(&args.boxes.join(" "))?[..] {
        let cause = format!(
            "explain needs three boxes, not 1; for every way to share out a total, \
             try `boxes explain --total {total}`"
        );
        return Err(cause.into());
    }
    let start = input::three_boxes(&args.boxes, "explain")?;
    let explanation = boxes::explain(start)?;
    if !args.json {
        return Ok(writeln!(out, "{explanation}")?);
    }
    let mut result = json!({
        "winning": explanation.is_winning(),
        "length": explanation.length(),
        "text": explanation.to_string(),
    });
    let best: Option<[u64; 3]> = explanation.best_move().map(|best| best.after().into());
    let is_winning = explanation.is_winning();
    for (key, counts) in [
        ("boxes", Some(start.into())),
        ("units", Some(explanation.units().into())),
        ("fastest", best.filter(|_| is_winning)),
        ("longest_defence", best.filter(|_| !is_winning)),
    ] {
        set_counts(&mut result, key, counts.as_ref().map(|counts| &counts[..]));
    }
    set_count(&mut result, "winning_moves", explanation.winning_moves());
    Ok(writeln!(out, "{result}")?)
}

fn explain_total(total: u64, args: &BoxesExplainArgs, out: &mut impl Write) -> Result<(), Failure> {
    let starts = boxes::explain_total(total)?;
    if let Some(path) = &args.svg {
        let map = starts.map().map_err(|error| format!("--svg: {error}"))?;
        Picture::begin(path)?.save(&map)?;
    }
    let mut out = beside(&[args.svg.as_deref()], out);
    if !args.json {
        return Ok(writeln!(out, "{starts}")?);
    }
    let mut result = json!({ "text": starts.to_string() });
    set_count(&mut result, "total", total.into());
    set_count(&mut result, "starts", starts.count());
    set_count(&mut result, "won", starts.winning());
    set_count(&mut result, "lost", starts.losing());
    Ok(writeln!(out, "{result}")?)
}
