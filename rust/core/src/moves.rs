//! The moves of a game.

use std::borrow::Cow;

use serde_json::Value;

use crate::games::{GameKind, Listed};
use crate::msgpack::{Reader, Token};
use crate::notation::{MoveError, Notation};
use crate::with_rules;

/// Room for most games, which spares a list its first few reallocations.
const USUAL_BYTES: usize = 512;

/// The moves of one game, packed back to back. It panics if it is used as those of another.
///
/// A canonical replay lends its own bytes to this list, so verifying it copies nothing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Moves<'a> {
    game: GameKind,
    packed: Cow<'a, [u8]>,
    count: usize,
}

impl<'a> Moves<'a> {
    pub fn new(game: GameKind) -> Self {
        Self { game, packed: Cow::Borrowed(&[]), count: 0 }
    }

    /// Borrows the first `count` moves of `bytes`, if they are packed.
    #[inline]
    pub fn borrow<P: Listed>(bytes: &'a [u8], count: usize) -> Option<Self> {
        let length = P::measure_packed(bytes, count)?;
        Some(Self { game: P::KIND, packed: Cow::Borrowed(&bytes[..length]), count })
    }

    /// The caller vouches that these are so many moves.
    #[inline]
    pub(crate) fn of_packed<P: Listed>(packed: Vec<u8>, count: usize) -> Self {
        Self { game: P::KIND, packed: Cow::Owned(packed), count }
    }

    pub fn game(&self) -> GameKind {
        self.game
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn packed(&self) -> &[u8] {
        &self.packed
    }

    #[inline]
    fn check_game<P: Listed>(&self) {
        assert!(self.game == P::KIND, "these are the moves of another game");
    }

    #[inline]
    pub fn iter<P: Listed>(&self) -> impl Iterator<Item = P::Move<'_>> {
        self.check_game::<P>();
        let mut rest = self.packed();
        std::iter::from_fn(move || P::unpack(&mut rest))
    }

    /// The position that they lead to, if all of them are legal.
    #[inline]
    pub fn played_from<P: Listed>(&self, start: &P) -> Option<P> {
        self.check_game::<P>();
        start.after_packed(&self.packed, &[])
    }

    /// The score at the start, and after each move before any illegal one.
    pub fn scores_from<P: Listed>(&self, start: &P) -> Vec<u32> {
        let (mut position, mut scores) = (*start, Vec::with_capacity(self.count + 1));
        scores.push(position.score());
        let play = |next| position.play(next).ok().map(|()| position.score());
        scores.extend(self.iter::<P>().map_while(play));
        scores
    }

    pub fn texts(&self) -> Vec<String> {
        with_rules!(self.game, P => self.iter::<P>().map(|next| next.to_string()).collect())
    }

    pub fn codes(&self) -> Vec<Value> {
        fn plain<N: Notation>(next: N::Move<'_>) -> Value {
            let code = N::code(&next);
            if N::LIST.is_some() { code.into() } else { code[0].into() }
        }
        with_rules!(self.game, P => self.iter::<P>().map(plain::<P>).collect())
    }

    /// How many moves both lists begin with.
    pub fn common_opening(&self, other: &Moves<'_>) -> usize {
        with_rules!(self.game, P => {
            self.iter::<P>().zip(other.iter::<P>()).take_while(|(ours, theirs)| P::code(ours) == P::code(theirs)).count()
        })
    }

    #[inline]
    pub fn push<P: Listed>(&mut self, next: P::Move<'_>) {
        self.push_code::<P>(P::code(&next));
    }

    #[inline]
    fn push_code<P: Listed>(&mut self, code: &[u8]) {
        self.check_game::<P>();
        let packed = self.packed.to_mut();
        if packed.capacity() == 0 {
            packed.reserve(USUAL_BYTES);
        }
        P::pack(code, packed);
        self.count += 1;
    }

    pub fn push_text(&mut self, text: &str) -> Result<(), MoveError> {
        let mut code = Vec::new();
        with_rules!(self.game, P => P::parse(text, &mut code).map(|()| self.push_code::<P>(&code)))
    }

    /// Reads one value, in any form that a replay may give a move.
    pub(crate) fn push_value(&mut self, from: &mut Reader<'_>) -> Result<(), MoveError> {
        let mut code = Vec::new();
        with_rules!(self.game, P => read_code::<P>(from, &mut code).map(|()| self.push_code::<P>(&code)))
    }

    /// Reads so many values, each in any form that a replay may give a move.
    pub fn read<P: Listed>(count: usize, from: &mut Reader<'_>) -> Result<Self, MoveError> {
        let (mut moves, mut code) = (Self::new(P::KIND), Vec::new());
        for number in 1..=count {
            code.clear();
            read_code::<P>(from, &mut code)
                .map_err(|error| MoveError(format!("move {number}: {error}")))?;
            moves.push_code::<P>(&code);
        }
        Ok(moves)
    }

    /// Keeps the first `count` moves, which are packed in `length` bytes.
    pub(crate) fn truncate(&mut self, count: usize, length: usize) {
        self.packed.to_mut().truncate(length);
        self.count = count;
    }

    pub fn into_owned(self) -> Moves<'static> {
        Moves { game: self.game, packed: Cow::Owned(self.packed.into_owned()), count: self.count }
    }
}

/// The number at this place of a move's code, or what is wrong with it.
#[inline]
pub fn read_code_item<N: Notation>(at: usize, item: Token<'_>) -> Result<u8, MoveError> {
    let (limit, expected) = N::code_item(at);
    let number = item.whole().and_then(|number| u8::try_from(number).ok());
    number
        .filter(|&number| number < limit)
        .ok_or_else(|| MoveError(format!("{expected}, not {item}")))
}

fn read_code<N: Notation>(from: &mut Reader<'_>, code: &mut Vec<u8>) -> Result<(), MoveError> {
    let first = from.token();
    // Perl writes strings as `bin`. No code begins with a byte as high as text does.
    if let Token::Str(text) | Token::Bin(text @ [b' '..=u8::MAX, ..]) = first {
        return N::parse(&String::from_utf8_lossy(text), code);
    }
    let mut add = |item| read_code_item::<N>(code.len(), item).map(|number| code.push(number));
    match (first, N::LIST) {
        (_, None) => add(first),
        (Token::Array(0) | Token::Map(0) | Token::Bin([]), _) => {
            Err(MoveError("the move is empty".to_owned()))
        }
        (Token::Array(items), _) => (0..items).try_for_each(|_| add(from.token())),
        (Token::Bin(items), _) => items.iter().try_for_each(|&item| add(Token::Int(item.into()))),
        (other, Some(expected)) => Err(MoveError(format!("{expected}, not {other}"))),
    }
}
