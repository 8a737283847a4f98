//! `taxman explain`.

use std::io::Write;

use perfect_play::taxman::{self, Cap, Group, OPTIMAL_MAX_CARDS, Shortage};
use serde_json::{Value, json};

use super::report::Report;
use crate::args::{BoardArgs, ExplainArgs};
use crate::failure::Failure;
use crate::picture::Picture;
use crate::replacement::beside;

pub fn explain(args: &ExplainArgs, out: &mut impl Write) -> Result<(), Failure> {
    let BoardArgs { n, json } = args.board;
    if n > OPTIMAL_MAX_CARDS {
        let cause = format!(
            "explain takes up to {OPTIMAL_MAX_CARDS} cards; try `taxman solve {n} --time 10s`"
        );
        return Err(cause.into());
    }
    let picture = args.svg.as_deref().map(Picture::begin).transpose()?;
    let explanation = taxman::explain(n)?;
    if let Some(picture) = picture {
        picture.save(&explanation.handout())?;
    }
    let mut out = beside(&[args.svg.as_deref()], out);
    if !json {
        return Ok(writeln!(out, "{explanation}")?);
    }
    let mut result = Report::from(explanation.solution().clone()).json();
    result["argument"] = json!(format!("{:?}", explanation.argument()).to_lowercase());
    let all = |groups: &[Group]| groups.iter().map(group).collect::<Value>();
    result["groups"] = json!(explanation.groups().map(all));
    result["text"] = json!(explanation.to_string());
    Ok(writeln!(out, "{result}")?)
}

fn group(group: &Group) -> Value {
    json!({
        "cards": group.cards(),
        "worths": group.cards().iter().map(|&card| group.worth(card)).collect::<Value>(),
        "caps": group.caps().iter().map(cap).collect::<Value>(),
        "best": group.best(),
        "total": group.total(),
    })
}

fn cap(cap: &Cap) -> Value {
    let (shortage, among) = match cap.shortage() {
        Shortage::OneEach => ("one_each", None),
        Shortage::TwoForTheFirst { among } => ("two_for_the_first", Some(among)),
        Shortage::NoneForTheLast => ("none_for_the_last", None),
        Shortage::TwoEach => ("two_each", None),
        _ => ("other", None),
    };
    json!({ "cards": cap.cards(), "most": cap.most(), "pool": cap.pool(), "shortage": shortage, "among": among })
}
