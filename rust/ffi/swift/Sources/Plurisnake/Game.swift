import CPlurisnake
import Foundation

/// A puzzle's keys, as in a replay: `["game": "snake", "seed": 7]`.
public typealias Puzzle = [String: JSON]

/// A game in progress, which records the time and the check of each move.
public final class Game {
    public let puzzle: Puzzle
    public private(set) var frame: Frame
    private let handle: OpaquePointer
    private let shown: ContinuousClock.Instant

    /// Make it when the board is shown: times count from then.
    public convenience init(_ puzzle: Puzzle) throws {
        try self.init(from: { plurisnake_deal(try json(puzzle), &$0) })
    }

    /// Goes on from a replay after so many moves, or after all of them. It keeps the replay's
    /// other keys, and its clock runs on from the last move kept.
    public convenience init(resuming replay: Data, at moves: Int? = nil) throws {
        let moves = try moves.map { try count("at", $0) } ?? Int(bitPattern: UInt.max)
        try self.init(from: { game in replay.lend { plurisnake_resume($0, moves, &game) } })
    }

    private init(from begin: (inout OpaquePointer?) throws -> Answer) throws {
        struct Start: Decodable {
            let puzzle: Puzzle
            let time: Int
        }
        var made: OpaquePointer?
        let start: Start = try decode(begin(&made))
        frame = try decode(plurisnake_frame(made))
        handle = made!
        puzzle = start.puzzle
        shown = .now - .milliseconds(start.time)
    }

    deinit { plurisnake_free_game(handle) }

    public var score: Int { frame.score }
    public var isOver: Bool { frame.over }

    /// The text of each move so far.
    public var moves: [String] { try! decode(plurisnake_moves(handle)) }

    /// Plays a move: its text, such as `"d1+e1"`, or its code, such as `[0, 3, 4]`. A `time` since
    /// the board was shown takes the place of the clock's.
    @discardableResult
    public func play(_ move: some Move, time: Duration? = nil) throws -> Frame {
        let milliseconds = (time ?? .now - shown) / .milliseconds(1)
        frame = try decode(plurisnake_play(handle, json(move), milliseconds))
        return frame
    }

    /// What `play` would give or throw.
    public func preview(_ move: some Move) throws -> Frame {
        try decode(plurisnake_preview(handle, json(move)))
    }

    /// Takes the last move back, and says whether there was one.
    @discardableResult
    public func undo() -> Bool {
        let wasUndone: Bool = try! decode(plurisnake_undo(handle))
        frame = try! decode(plurisnake_frame(handle))
        return wasUndone
    }

    /// The game so far in canonical msgpack, with its score, times and checks.
    public func replay(
        player: String? = nil, ticket: String? = nil, meta: [String: JSON]? = nil
    ) throws -> Data {
        struct Keys: Encodable {
            let player, ticket: String?
            let meta: [String: JSON]?
        }
        return try take(
            plurisnake_replay(handle, json(Keys(player: player, ticket: ticket, meta: meta))))
    }
}

/// A move's text, or its code.
public protocol Move: Encodable {}
extension String: Move {}
extension Int: Move {}
extension [Int]: Move {}
