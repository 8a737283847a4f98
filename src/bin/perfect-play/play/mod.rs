//! The two `play` commands, and the conversation that they share.

mod boxes;
mod keyboard;
mod taxman;
mod terminal;

use std::io::{self, IsTerminal, Write};

use serde_json::Value;

pub use boxes::play as boxes;
use keyboard::Keyboard;
pub use taxman::play as taxman;

use crate::failure::Failure;
use crate::text::say;

/// A game as the conversation sees it. Each method returns what to tell the player.
trait Playable {
    const RULES: &str;

    fn prompt(&self) -> &'static str;
    fn drawing(&self) -> String;
    fn is_over(&self) -> bool;
    /// Anything that happens before the player's first move.
    fn open(&mut self) -> Result<Option<String>, Failure> {
        Ok(None)
    }
    /// The closing words, once the game is over.
    fn close(&mut self) -> Result<String, Failure>;
    fn json(&mut self) -> Result<Value, Failure>;
    fn hint(&self) -> Result<String, Failure>;
    /// `None` at the start of the game.
    fn undo(&mut self) -> Option<String>;
    /// Plays the move typed. On an error, the game is as it was.
    fn play(&mut self, typed: &str) -> Result<String, Failure>;
}

/// With `as_json`, the conversation goes to standard error, and `out` gets only the game's record.
fn run(mut game: impl Playable, as_json: bool, out: &mut impl Write) -> Result<(), Failure> {
    if !as_json {
        return converse(&mut game, Keyboard::new(io::stdout().is_terminal())?, out);
    }
    let keyboard = Keyboard::new(io::stderr().is_terminal())?;
    converse(&mut game, keyboard, &mut io::stderr())?;
    Ok(writeln!(out, "{}", game.json()?)?)
}

fn converse<G: Playable>(
    game: &mut G,
    mut keyboard: Keyboard,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let help = format!("{}\nYou can also type hint, undo, help or quit.", G::RULES);
    let drawn = |game: &G, news: &str| format!("{news}\n\n{}", game.drawing());
    say(out, drawn(game, &help))?;
    if let Some(news) = game.open()? {
        say(out, drawn(game, &news))?;
    }
    while !game.is_over() {
        let Some(typed) = keyboard.ask(game.prompt(), out)? else {
            return Ok(());
        };
        let answer = match typed.trim().to_lowercase().as_str() {
            "" => continue,
            "q" | "quit" | "exit" => return Ok(()),
            "?" | "help" => help.clone(),
            "h" | "hint" => game.hint()?,
            "u" | "undo" => match game.undo() {
                Some(news) => drawn(game, &news),
                None => "There is nothing to undo.".into(),
            },
            _ => match game.play(typed.trim()) {
                Ok(news) => drawn(game, &news),
                Err(Failure::BadInput(mistake)) => format!("Try again: {mistake}."),
                Err(failure) => return Err(failure),
            },
        };
        say(out, answer)?;
    }
    out.flush()?;
    Ok(say(out, format!("\n{}", game.close()?))?)
}
