import Plurisnake
import XCTest

final class GameTests: XCTestCase {
    let snake: Puzzle = ["game": "snake", "seed": 7]
    let wipeout: Puzzle = ["game": "wipeout", "seed": 7, "move_limit": 2]

    func testAReplayVerifiesOnlyOnItsOwnPuzzle() throws {
        let game = try Game(snake)
        try game.play("d1+e1")
        let replay = try game.replay(player: "Zoë", meta: ["build": [1, 2.5, true]])
        let verdict = try verify(replay, expect: snake)
        XCTAssertEqual(verdict.score, 2)
        XCTAssertEqual(verdict.puzzle, game.puzzle)
        XCTAssertEqual(try verify(replay, expect: wipeout).code, "wrong_puzzle")
        XCTAssertEqual(try verify(Data(), expect: .any).code, "malformed")
    }

    func testAPreviewOrAnIllegalMoveChangesNothing() throws {
        let game = try Game(snake)
        let foreseen = try game.preview([0, 3, 4])
        XCTAssertThrowsError(try game.play("a1+g7")) { error in
            XCTAssertEqual((error as? IllegalMove)?.rule, "not_adjacent")
        }
        XCTAssertEqual(game.moves, [])
        XCTAssertEqual(try game.play("d1+e1"), foreseen)
    }

    func testAGameIsResumedAndUndone() throws {
        let game = try Game(wipeout)
        try game.play("3R", time: .seconds(1))
        try game.play(0, time: .seconds(2))
        XCTAssertTrue(game.isOver)
        let replay = try game.replay(player: "ada")
        XCTAssertEqual(try Game(resuming: replay).replay(), replay)

        let resumed = try Game(resuming: replay, at: 1)
        XCTAssertEqual(resumed.frame, try frames(of: replay)[1])
        XCTAssertEqual([resumed.undo(), resumed.undo()], [true, false])
        XCTAssertEqual(resumed.frame, try Game(wipeout).frame)
    }

    func testBadInputNamesItsCause() throws {
        XCTAssertThrowsError(try Game(["game": "snake", "seed": 7, "move_limit": 5])) { error in
            XCTAssertEqual(error as? EngineError, .badInput("PluriSnake has no option move_limit"))
        }
        XCTAssertThrowsError(try Game(resuming: Game(snake).replay(), at: -1))
        XCTAssertThrowsError(try Game(wipeout).play("3R\0"))
    }

    func testASolutionEarnsItsScore() throws {
        let game = try Game(snake)
        let found = try solve(game.replay(), effort: 0.002)
        for move in found.moves { try game.play(move) }
        XCTAssertGreaterThan(found.score, 30)
        XCTAssertEqual(game.score, found.score)
    }
}
