import CPlurisnake
import Foundation

public struct Verdict: Codable, Hashable, Sendable {
    public let ok: Bool
    public let code: String
    public let score: Int?
    public let move: Int?
    public let rule: String?
    public let cell: String?
    public let message: String
    public let empty: Int?
    public let movesLeft: Int?
    public let puzzle: Puzzle?
    public let fingerprint: String?

    enum CodingKeys: String, CodingKey {
        case ok, code, score, move, rule, cell, message, empty, puzzle, fingerprint
        case movesLeft = "moves_left"
    }
}

/// Judges msgpack or JSON. Any bytes get a verdict: it throws only for a bad puzzle to `expect`.
/// That is no optional, so that a failed lookup cannot skip the check.
public func verify(_ replay: Data, expect: Puzzle) throws -> Verdict {
    let expect = try json(expect)
    return try decode(replay.lend { plurisnake_verify($0, expect) })
}

public enum AnyPuzzle: Sendable {
    /// The board and the rules that a replay's author chose, however easy they are.
    case any
}

/// `verify(replay, expect: .any)` accepts whatever puzzle the replay's author chose.
public func verify(_ replay: Data, expect: AnyPuzzle) throws -> Verdict {
    try decode(replay.lend { plurisnake_verify($0, PLURISNAKE_ANY_PUZZLE) })
}

/// It exists for the compiler's message, which shows both ways.
@available(
    *, unavailable,
    message: "pass expect: puzzle, or expect: .any to accept whatever puzzle the author chose"
)
public func verify(_ replay: Data) throws -> Verdict { fatalError() }

/// The start, and the position after each move up to the first illegal one.
public func frames(of replay: Data) throws -> [Frame] {
    struct Played: Decodable { let frames: [Frame] }
    return try (decode(replay.lend { plurisnake_frames($0, 0) }) as Played).frames
}

public struct Solution: Decodable, Hashable, Sendable {
    public let moves: [String]
    /// The score at their end.
    public let score: Int
    /// Whether it is proved that no line scores more.
    public let optimal: Bool
}

/// The best line found from the end of a replay. It takes about a second at an effort of 1, so
/// call it off the main thread.
public func solve(_ replay: Data, effort: Double = 1) throws -> Solution {
    try decode(replay.lend { plurisnake_solve($0, effort) })
}
