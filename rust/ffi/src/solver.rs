//! The solver, on the caller's thread.

use plurisnake_core::replay::Replay;
use plurisnake_core::{AnyGame, Game, Moves, with_game};
use plurisnake_solver::{Effort, Mistake, Solution, Solvable, Watch, explain, hint, review, solve};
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
extern "C" fn plurisnake_hint(replay: Bytes, effort: f64, plan: Bytes) -> Box<Answer> {
    answer(|| {
        let (replay, effort) = (replay.replay()?, read_effort(effort)?);
        let plan = if plan.read()?.is_empty() { None } else { Some(plan.replay()?) };
        with_game!(&mut AnyGame::begin(replay.puzzle()), game => {
            game.play_all(replay.moves())?;
            Ok(advise(game, effort, plan.as_ref())?.to_string())
        })
    })
}

/// Plays the game to the end of the advised line, and describes that line.
fn advise<P: Solvable>(
    game: &mut Game<P>,
    effort: Effort,
    plan: Option<&Replay<'_>>,
) -> Result<Value, Failure> {
    let position = *game.position();
    let line = plan.and_then(|plan| rest_of_plan(plan, game));
    let line = line.unwrap_or_else(|| hint(&position, effort, &Watch::default()).moves);
    let texts = line.texts();
    let Some(first) = texts.first() else { return Ok(Value::Null) };
    game.play_all(&line)?;
    let explanation = explain(&position, &line);
    Ok(json!({
        "move": first,
        "reason": explanation.reason,
        "cells": explanation.cells,
        "line": texts,
        "score": game.position().score(),
        "plan": game.replay().map(|whole| whole.to_json()).transpose()?,
    }))
}

/// The moves that a plan has left, if it has any and the game has kept to it.
fn rest_of_plan<P: Solvable>(plan: &Replay<'_>, game: &Game<P>) -> Option<Moves<'static>> {
    let played = game.moves().len();
    if game.puzzle() != Some(plan.puzzle()) || plan.moves().common_opening(game.moves()) < played {
        return None;
    }
    let mut rest = Moves::new(P::KIND);
    plan.moves().iter::<P>().skip(played).for_each(|next| rest.push::<P>(next));
    (!rest.is_empty()).then_some(rest)
}

#[unsafe(no_mangle)]
extern "C" fn plurisnake_review(replay: Bytes, effort: f64, limit: usize) -> Box<Answer> {
    answer(|| {
        let (replay, effort) = (replay.replay()?, read_effort(effort)?);
        let found = with_game!(replay.puzzle().start(), start => {
            review(start, replay.moves(), effort, limit, &Watch::default())
        });
        let legal = &replay.moves().texts()[..found.outlook.len() - 1];
        let mistake = |Mistake { number, cost, better, explanation }: &Mistake| {
            json!({
                "move": number,
                "played": legal.get(number - 1),
                "cost": cost,
                "score": better.score,
                "line": better.moves.texts(),
                "reason": explanation.reason,
                "cells": explanation.cells,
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
