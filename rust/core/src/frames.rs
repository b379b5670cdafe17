//! Frames: positions as plain data, each with what led to it. See `docs/frames.md`.

use serde_json::{Value, json};

use crate::data::{Data, fields};
use crate::games::{Listed, Start};
use crate::moves::Moves;
use crate::puzzle::Puzzle;
use crate::refusal::IllegalMove;
use crate::rules::Rules;
use crate::with_game;

/// The frames of a list of moves, made as they are asked for. They end before an illegal move.
pub struct Frames {
    position: Start,
    moves: Moves<'static>,
    /// How many bytes of the moves have been played.
    played: usize,
    /// The number of the next frame.
    number: usize,
    refusal: Option<Box<IllegalMove>>,
}

impl Frames {
    pub fn new(puzzle: &Puzzle, moves: Moves<'_>) -> Self {
        assert_eq!(puzzle.kind(), moves.game());
        let (position, moves) = (*puzzle.start(), moves.into_owned());
        Self { position, moves, played: 0, number: 0, refusal: None }
    }

    /// Moves on by one frame, which is built only when it is `wanted`.
    fn advance(&mut self, wanted: bool) -> Option<Data> {
        with_game!(self.position, position => self.advance_from(position, wanted))
    }

    fn advance_from<P: Listed>(&mut self, before: P, wanted: bool) -> Option<Data> {
        let mut after = before;
        let mut last = None;
        if self.number > 0 {
            let mut rest = &self.moves.packed()[self.played..];
            let next = P::unpack(&mut rest)?;
            self.refusal = after.play_numbered(next, self.number).err();
            if self.refusal.is_some() {
                return None;
            }
            self.played = self.moves.packed().len() - rest.len();
            self.position = after.into_start();
            last = Some((&before, next));
        }
        self.number += 1;
        Some(if wanted { frame(self.number - 1, last, &after) } else { Data::Null })
    }
}

impl Iterator for Frames {
    type Item = Data;

    fn next(&mut self) -> Option<Data> {
        self.advance(true)
    }
}

/// Plays the moves, and gives `{frames, refusal}` with the frames from number `first` on.
pub fn play(puzzle: &Puzzle, moves: Moves<'_>, first: usize) -> String {
    let mut frames = Frames::new(puzzle, moves);
    while frames.number < first && frames.advance(false).is_some() {}
    // Each frame becomes text at once: a long game's are many times larger as values.
    let wanted: Vec<String> = frames.by_ref().map(|frame| frame.to_string()).collect();
    let refusal = frames.refusal.as_deref().map_or(Value::Null, refusal);
    format!(r#"{{"frames":[{}],"refusal":{refusal}}}"#, wanted.join(","))
}

/// An illegal move, as a player's screen shows it.
pub fn refusal(illegal: &IllegalMove) -> Value {
    json!({
        "move": illegal.number,
        "rule": illegal.rule.name(),
        "cell": illegal.cell,
        "message": illegal.message,
    })
}

/// The frame of `position`. `last` is the position before it, and the move between the two.
pub fn frame<P: Rules>(number: usize, last: Option<(&P, P::Move<'_>)>, position: &P) -> Data {
    let (events, caption, narration) = match last {
        None => (Vec::new(), "the start board".to_owned(), None),
        Some((before, played)) => {
            let happened = before.happening(played, position);
            (happened.events, happened.caption, Some(happened.narration))
        }
    };
    let ending = position.ending();
    let mut frame = position.frame_keys();
    frame.extend(fields!(
        game: P::NAME,
        title: P::TITLE,
        number: number,
        move: last.map(|(_, played)| played.to_string()),
        width: P::WIDTH,
        board: position.board_text(),
        check: position.check(),
        score: position.score(),
        resources: position.resources(),
        cleared: position.is_cleared(),
        over: ending.is_some(),
        ending: ending,
        events: Data::List(events),
        caption: caption,
        narration: narration,
    ));
    frame.into()
}
