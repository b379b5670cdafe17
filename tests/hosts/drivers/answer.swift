// Answers the questions of ../cases.py.

import Foundation
import Plurisnake

let pace = Duration.milliseconds(250)

func json(_ value: some Encodable) throws -> String {
    String(decoding: try JSONEncoder().encode(value), as: UTF8.self)
}

func puzzle(_ keys: Substring) throws -> Puzzle {
    try JSONDecoder().decode(Puzzle.self, from: Data(keys.utf8))
}

func bytes(_ hex: Substring) -> Data {
    let digits = hex.utf8.map { $0 <= UInt8(ascii: "9") ? $0 - 48 : $0 - 87 }
    return Data(stride(from: 0, to: digits.count, by: 2).map { digits[$0] << 4 | digits[$0 + 1] })
}

func play(_ game: Game, _ steps: [Substring]) throws -> String {
    let outcomes = try zip(1..., steps).map { number, step in
        if step == "undo" {
            game.undo()
            return try json(game.frame)
        }
        do {
            return try json(game.play(String(step), time: pace * number))
        } catch let refusal as IllegalMove {
            return try json(refusal)
        }
    }
    let hex = try game.replay().map { String(format: "%02x", $0) }.joined()
    return "[\(outcomes.joined(separator: ",")),\"\(hex)\"]"
}

while let line = readLine() {
    let fields = line.split(separator: "\t", omittingEmptySubsequences: false)
    if fields[0] == "play" {
        print(try play(Game(puzzle(fields[1])), fields[2].split(separator: " ")))
    } else if fields[2].isEmpty {
        print(try json(verify(bytes(fields[1]), expect: .any)))
    } else {
        print(try json(verify(bytes(fields[1]), expect: puzzle(fields[2]))))
    }
}
