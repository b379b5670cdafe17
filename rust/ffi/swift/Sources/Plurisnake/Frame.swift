/// A position, and what led to it. docs/frames.md has all the keys.
public struct Frame: Codable, Hashable, Sendable {
    public let game: String
    public let title: String
    /// How many moves have been played.
    public let number: Int
    /// The last of them.
    public let move: String?
    public let width: Int
    public let board: String
    public let check: UInt32
    public let score: Int
    public let resources: String
    public let cleared: Bool
    public let over: Bool
    public let ending: String?
    public let events: [[String: JSON]]
    public let caption: String
    public let narration: String?

    /// Tile Wipeout's.
    public let cells: [Tile?]?
    public let movesLeft: Int?
    public let empty: Int?

    /// PluriSnake's.
    public let squares: [Int?]?
    public let circles: [Int]?
    public let snakes: [[Int]]?
    public let energy: Int?

    public struct Tile: Codable, Hashable, Sendable {
        public let colour: Int
        public let shape: String
        public let gate: Bool
        public let size: Double
    }

    enum CodingKeys: String, CodingKey {
        case game, title, number, move, width, board, check, score, resources, cleared, over, ending
        case events, caption, narration, cells, empty, squares, circles, snakes, energy
        case movesLeft = "moves_left"
    }
}
