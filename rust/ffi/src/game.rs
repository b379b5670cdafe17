//! A game in progress.

use std::mem::MaybeUninit;

use plurisnake_core::replay::{Changes, Key, Replay, read_json_move};
use plurisnake_core::{self as core, AnyGame, Data, Listed, Moves, Recorder, Ruleset, with_game};
use serde_json::{Value, json};

use crate::answer::{Answer, Failure, answer};
use crate::input::{Bytes, Text};

/// The keys that do not follow from the game.
const OWN_KEYS: [Key; 3] = [Key::Player, Key::Ticket, Key::Meta];

pub struct Game {
    played: AnyGame,
    recorder: Recorder,
    /// Has the puzzle, and the other keys of the replay that the game goes on from.
    base: Replay<'static>,
}

impl Game {
    fn resume(base: Replay<'static>, count: usize) -> Result<Self, Failure> {
        fn play<P: Listed>(
            game: &mut core::Game<P>,
            moves: &Moves<'_>,
            count: usize,
        ) -> Result<(), Failure> {
            Ok(moves.iter::<P>().take(count).try_for_each(|next| game.play(next))?)
        }
        let most = base.moves().len();
        if count > most && count != usize::MAX {
            return Err(Failure::bad_input(format!("the replay ends at move {most}, not {count}")));
        }
        let (mut played, mut recorder) = (AnyGame::begin(base.puzzle()), Recorder::resuming(&base));
        with_game!(&mut played, game => play(game, base.moves(), count))?;
        recorder.note(&played, 0);
        Ok(Self { played, recorder, base })
    }

    /// A move's text has a letter and no quotes, and its JSON has either both or neither.
    fn read_move(&self, text: &Text) -> Result<Moves<'static>, Failure> {
        let (text, kind) = (text.required("move")?, self.base.puzzle().kind());
        if text.contains(&b'"') || !text.iter().any(u8::is_ascii_alphabetic) {
            return Ok(read_json_move(kind, text)?);
        }
        let mut moves = Moves::new(kind);
        moves.push_text(&String::from_utf8_lossy(text))?;
        Ok(moves)
    }

    fn frame(&self) -> String {
        with_game!(&self.played, game => game.frame()).to_string()
    }
}

type Out<'a> = Option<&'a mut MaybeUninit<Option<Box<Game>>>>;

fn hand_over(out: Out<'_>, make: impl FnOnce() -> Result<Game, Failure>) -> Box<Answer> {
    answer(|| {
        let out = given(out)?.write(None);
        let Game { base, recorder, .. } = &**out.insert(Box::new(make()?));
        Ok(json!({ "puzzle": base.puzzle().describe(), "time": recorder.last_time() }).to_string())
    })
}

fn given<T>(game: Option<T>) -> Result<T, Failure> {
    game.ok_or_else(|| Failure::null("game"))
}

#[unsafe(no_mangle)]
extern "C" fn plurisnake_games() -> Box<Answer> {
    answer(|| Ok(Ruleset::describe_games().to_string()))
}

#[unsafe(no_mangle)]
extern "C" fn plurisnake_deal(puzzle: Text, out: Out<'_>) -> Box<Answer> {
    hand_over(out, || {
        let puzzle = puzzle.puzzle()?.ok_or_else(|| Failure::null("puzzle"))?;
        Game::resume(puzzle.into(), 0)
    })
}

#[unsafe(no_mangle)]
extern "C" fn plurisnake_resume(replay: Bytes, count: usize, out: Out<'_>) -> Box<Answer> {
    hand_over(out, || Game::resume(replay.replay()?.into_owned(), count))
}

#[unsafe(no_mangle)]
extern "C" fn plurisnake_play(game: Option<&mut Game>, next: Text, time: f64) -> Box<Answer> {
    answer(|| {
        let game = given(game)?;
        let next = game.read_move(&next)?;
        if !time.is_finite() {
            return Err(Failure::bad_input(format!("the time must be finite, not {time}")));
        }
        with_game!(&mut game.played, played => played.play_all(&next))?;
        game.recorder.note(&game.played, time.round() as u64);
        Ok(game.frame())
    })
}

#[unsafe(no_mangle)]
extern "C" fn plurisnake_preview(game: Option<&Game>, next: Text) -> Box<Answer> {
    fn preview<P: Listed>(game: &core::Game<P>, next: &Moves<'_>) -> Result<Data, Failure> {
        Ok(game.preview(next.iter::<P>().next().expect("one move was read"))?)
    }
    answer(|| {
        let game = given(game)?;
        let next = game.read_move(&next)?;
        Ok(with_game!(&game.played, played => preview(played, &next))?.to_string())
    })
}

#[unsafe(no_mangle)]
extern "C" fn plurisnake_undo(game: Option<&mut Game>) -> Box<Answer> {
    answer(|| {
        let game = given(game)?;
        let was_undone = with_game!(&mut game.played, played => played.undo());
        game.recorder.note(&game.played, 0);
        Ok(was_undone.to_string())
    })
}

#[unsafe(no_mangle)]
extern "C" fn plurisnake_frame(game: Option<&Game>) -> Box<Answer> {
    answer(|| Ok(given(game)?.frame()))
}

#[unsafe(no_mangle)]
extern "C" fn plurisnake_moves(game: Option<&Game>) -> Box<Answer> {
    answer(|| Ok(Value::from(given(game)?.played.moves().texts()).to_string()))
}

#[unsafe(no_mangle)]
extern "C" fn plurisnake_replay(game: Option<&Game>, keys: Text) -> Box<Answer> {
    answer(|| {
        let game = given(game)?;
        let keys = keys.optional().map(Changes::from_json).transpose()?.unwrap_or_default();
        if let Some(name) = keys.names().find(|&name| OWN_KEYS.iter().all(|it| it.name() != name)) {
            let known = OWN_KEYS.map(Key::name).join(", ");
            return Err(Failure::bad_input(format!("{name:?} is none of the keys {known}")));
        }
        let recorded = game.recorder.replay(&game.base).expect("its moves were played there");
        Ok(recorded.changed(keys)?.to_bytes()?)
    })
}

#[unsafe(no_mangle)]
extern "C" fn plurisnake_free_game(_game: Option<Box<Game>>) {}
