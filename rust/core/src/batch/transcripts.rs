//! What the replays of some games are made from, kept while their batch plays on.

use std::ops::Range;

use super::games::{Batch, Origin};
use crate::controls::Controls;
use crate::games::Listed;
use crate::moves::Moves;
use crate::options::Revision;
use crate::replay::Replay;

/// Few callers read the replay of every episode, and this costs far less than making them.
pub struct Transcripts<P: Listed> {
    games: Vec<Transcript<P>>,
    /// The moves of all the games.
    packed: Vec<u8>,
    revision: Revision,
}

struct Transcript<P: Listed> {
    index: usize,
    origin: Origin<P>,
    start: P,
    bytes: Range<usize>,
    moves: usize,
    score: u32,
}

/// Room for the moves of most short episodes.
const USUAL_BYTES: usize = 32;

impl<P: Listed> Transcripts<P> {
    /// `scores` has one for each game in the batch.
    pub(super) fn of<C: Controls<Position = P>>(
        batch: &Batch<C>,
        indices: &[usize],
        scores: &[u32],
    ) -> Self {
        let mut packed = Vec::with_capacity(indices.len() * USUAL_BYTES);
        let transcribe = |&index: &usize| {
            let (origin, start) = (batch.origins()[index].clone(), batch.starts[index]);
            let (first, moves) = (packed.len(), batch.games.append_moves(index, &mut packed));
            Transcript {
                index,
                origin,
                start,
                bytes: first..packed.len(),
                moves,
                score: scores[index],
            }
        };
        Self { games: indices.iter().map(transcribe).collect(), packed, revision: batch.revision }
    }

    /// Each replay, with its game's index in the batch. A game without a puzzle has none.
    pub fn replays(&self) -> impl Iterator<Item = (usize, Replay<'static>)> {
        self.games.iter().filter_map(|game| {
            let moves = Moves::of_packed::<P>(self.packed[game.bytes.clone()].to_vec(), game.moves);
            Some((game.index, game.origin.replay(game.start, self.revision, moves, game.score)?))
        })
    }
}
