import Foundation

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// The three calls that lead to a ranked score. It keeps nothing, and tries nothing twice.
public actor Leaderboard {
    public let url: URL
    /// The player's. Keep it in the keychain.
    public private(set) var token: String?
    private let session: URLSession

    public struct Account: Decodable, Sendable {
        public let id: Int
        public let name: String
        public let token: String
        /// Show it to the player: it comes once.
        public let recoveryCode: String?

        enum CodingKeys: String, CodingKey {
            case id, name, token
            case recoveryCode = "recovery_code"
        }
    }

    public struct Ticket: Codable, Sendable {
        public let ticket: String
        public let round: String
        public let puzzle: Puzzle
    }

    public struct Receipt: Decodable, Sendable {
        public let id: Int
        public let score: Int
        /// The player's, by their best in the round. Nil if they are not in its ranking.
        public let rank: Int?
        public let best: Int?
    }

    /// An answer other than success.
    public struct Refusal: LocalizedError {
        public let status: Int
        /// The server's code, or `unreachable` when something else answered.
        public let code: String
        public let message: String

        public var errorDescription: String? { message }
    }

    public init(_ url: URL, token: String? = nil, session: URLSession = .shared) {
        self.url = url
        self.token = token
        self.session = session
    }

    /// Makes a player, and acts as them from now on. If the answer is lost, call again with the
    /// same `attempt`, which gives the same player.
    @discardableResult
    public func signUp(_ name: String, attempt: UUID = UUID()) async throws -> Account {
        let account: Account = try await post(
            "v1/players", ["name": name], ["Idempotency-Key": attempt.uuidString])
        token = account.token
        return account
    }

    /// Begins an attempt at today's puzzle of a game.
    public func ticket(game: String) async throws -> Ticket {
        try await post("v1/tickets", ["game": game])
    }

    public func ticket(round: String) async throws -> Ticket {
        try await post("v1/tickets", ["round": round])
    }

    /// It is safe to call again with the same replay, which makes one entry however often it comes.
    public func submit(_ replay: Data, for ticket: Ticket) async throws -> Receipt {
        let headers = ["Content-Type": "application/msgpack", "X-Ticket": ticket.ticket]
        return try await post("v1/scores", body: replay, headers)
    }

    private func post<Reply: Decodable>(
        _ path: String, _ keys: [String: String], _ headers: [String: String] = [:]
    ) async throws -> Reply {
        var headers = headers
        headers["Content-Type"] = "application/json"
        return try await post(path, body: JSONEncoder().encode(keys), headers)
    }

    private func post<Reply: Decodable>(
        _ path: String, body: Data, _ headers: [String: String]
    ) async throws -> Reply {
        var request = URLRequest(url: url.appendingPathComponent(path))
        request.httpMethod = "POST"
        request.httpBody = body
        request.allHTTPHeaderFields = headers
        request.setValue(token.map { "Bearer \($0)" }, forHTTPHeaderField: "Authorization")

        let (data, response) = try await session.data(for: request)
        let status = (response as? HTTPURLResponse)?.statusCode ?? 0
        if 200..<300 ~= status, let reply = try? JSONDecoder().decode(Reply.self, from: data) {
            return reply
        }
        let said = try? JSONDecoder().decode(Said.self, from: data)
        throw Refusal(
            status: status, code: said?.code ?? "unreachable",
            message: said?.message ?? "the answer, with status \(status), is not a leaderboard's")
    }

    private struct Said: Decodable { let code, message: String }
}
