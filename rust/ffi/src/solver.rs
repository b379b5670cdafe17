//! The solver, on the caller's thread.

use plurisnake_core::{AnyGame, with_game};
use plurisnake_solver::{Effort, Mistake, Solution, Watch, review, solve};
use serde_json::{Value, json};

use crate::answer::{Answer, Failure, answer};
use crate::input::Bytes;

fn read_effort(effort: f64) -> Result<Effort, Failure> {
    let fault = || Failure::bad_input(format!("effort must be finite and above 0, not {effort}"));
    Effort::new(effort).ok_or_else(fault)
}

#[unsafe(no_mangle)]
extern "C" fn plurisnake_solve(replay: Bytes, effort: f64) -> Box<Answer> {
    answer(|| {
        let (replay, effort) = (replay.replay()?, read_effort(effort)?);
        let Solution { line, optimal } = with_game!(&mut AnyGame::begin(replay.puzzle()), game => {
            game.play_all(replay.moves())?;
            solve(game.position(), effort, &Watch::default())
        });
        let found = json!({ "moves": line.moves.texts(), "score": line.score, "optimal": optimal });
        Ok(found.to_string())
    })
}

#[unsafe(no_mangle)]
extern "C" fn plurisnake_review(replay: Bytes, effort: f64, limit: usize) -> Box<Answer> {
    answer(|| {
        let (replay, effort) = (replay.replay()?, read_effort(effort)?);
        let found = with_game!(replay.puzzle().start(), start => {
            review(start, replay.moves(), effort, limit, &Watch::default())
        });
        let legal = &replay.moves().texts()[..found.outlook.len() - 1];
        let mistake = |Mistake { number, cost, better }: &Mistake| {
            json!({
                "move": number,
                "played": legal.get(number - 1),
                "cost": cost,
                "score": better.score,
                "line": better.moves.texts(),
            })
        };
        let described = json!({
            "game": replay.puzzle().kind().name(),
            "score": found.score,
            "par": found.par.score,
            "par_line": found.par.moves.texts(),
            "outlook": found.outlook,
            "mistakes": found.mistakes.iter().map(mistake).collect::<Value>(),
        });
        Ok(described.to_string())
    })
}
