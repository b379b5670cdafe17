import CPlurisnake
import Foundation

public enum EngineError: Error, Equatable {
    /// Nothing has changed.
    case badInput(String)
    /// The engine panicked.
    case bug(String)
}

/// A move that breaks a rule. Nothing has changed.
public struct IllegalMove: Error, Codable, Hashable {
    /// Counted from 1.
    public let move: Int
    public let rule: String
    public let cell: String?
    /// For the player.
    public let message: String
}

extension EngineError: LocalizedError {
    public var errorDescription: String? {
        switch self {
        case .badInput(let message), .bug(let message): message
        }
    }
}

extension IllegalMove: LocalizedError {
    public var errorDescription: String? { message }
}

typealias Answer = UnsafeMutablePointer<plurisnake_answer>

/// Frees an answer, and gives its data or throws its error.
func take(_ answer: Answer) throws -> Data {
    defer { plurisnake_free_answer(answer) }
    let data = Data(bytes: answer.pointee.data, count: answer.pointee.size)
    switch answer.pointee.status {
    case PLURISNAKE_OK: return data
    case PLURISNAKE_ILLEGAL_MOVE: throw try JSONDecoder().decode(IllegalMove.self, from: data)
    case PLURISNAKE_BAD_INPUT: throw EngineError.badInput(String(decoding: data, as: UTF8.self))
    default: throw EngineError.bug(String(decoding: data, as: UTF8.self))
    }
}

func decode<Value: Decodable>(_ answer: Answer) throws -> Value {
    try JSONDecoder().decode(Value.self, from: take(answer))
}

/// Its keys are sorted, so that the same `meta` always gives the same replay.
func json(_ value: some Encodable) throws -> String {
    let encoder = JSONEncoder()
    encoder.outputFormatting = .sortedKeys
    return String(decoding: try encoder.encode(value), as: UTF8.self)
}

/// A negative number would reach C as a huge one.
func count(_ name: String, _ value: Int) throws -> Int {
    guard value >= 0 else { throw EngineError.badInput("\(name) must be 0 or more, not \(value)") }
    return value
}

extension Data {
    func lend<Result>(to call: (plurisnake_bytes) throws -> Result) rethrows -> Result {
        try withUnsafeBytes { try call(plurisnake_bytes(data: $0.baseAddress, size: $0.count)) }
    }
}
