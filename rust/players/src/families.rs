//! The families of players. Each finds its moves by a method of its own.

use std::collections::{HashSet, VecDeque};

use crate::player::{GREED, Line, Played, Player};

pub type Family<P> = fn(&mut Player, P) -> Line<P>;

pub fn named<P: Played>(name: &str) -> Option<Family<P>> {
    Some(match name {
        "quitter" => quitter,
        "casual" => casual,
        "planner" => planner,
        "retrier" => retrier,
        "scholar" => scholar,
        "dabbler" => dabbler,
        "intuitive" => intuitive,
        "chaser" => chaser,
        "dreamer" => dreamer,
        "tinkerer" => tinkerer,
        "checker" => checker,
        "settler" => settler,
        "counter" => counter,
        "greedy" => greedy,
        "noisy" => noisy,
        "disciple" => disciple,
        "lookahead" => lookahead,
        _ => return None,
    })
}

/// Takes what scores most for 8 to 20 moves. Of equals, half of them mostly take the first they see.
fn quitter<P: Played>(player: &mut Player, start: P) -> Line<P> {
    let (mut line, has_habit) = (Line::at(start), player.nature.happens(0.5));
    player.taste = GREED;
    for _ in 0..player.luck.among(8..=20) {
        let before = line.end.score();
        let by_habit = has_habit && player.luck.happens(0.85);
        let choices = if by_habit { line.end.choices(player) } else { Vec::new() };
        let first_best = choices.into_iter().rev().max_by_key(|(_, after)| after.score());
        match first_best.filter(|(_, after)| after.score() > before) {
            Some(choice) => line.push(choice),
            None => player.play_on(&mut line, 1, 0.0),
        }
    }
    line
}

/// Mostly takes what scores, with slips and untidy routes.
fn casual<P: Played>(player: &mut Player, start: P) -> Line<P> {
    let (mut line, slips) = (Line::at(start), player.nature.between(0.02, 0.4));
    (player.blur, player.wandering) = (1.0, player.nature.between(0.0, 0.5));
    let moves = player.luck.among(20..=100);
    player.play_on(&mut line, moves, slips);
    line
}

/// Looks a few moves ahead along the best-looking lines, and then plays some of the best.
fn planner<P: Played>(player: &mut Player, start: P) -> Line<P> {
    let width = player.nature.among(1..=3) * P::EASE;
    let depth = player.nature.among(2..=3 + P::EASE / 3);
    player.detours = player.nature.among(0..=6);
    let mut line = Line::at(start);
    while !line.is_finished() {
        let plan = beam(player, line.end, width, depth).pop().unwrap_or_default();
        if plan.is_empty() {
            break;
        }
        plan.into_iter().take(depth.div_ceil(2)).for_each(|choice| line.push(choice));
    }
    line
}

/// Goes back to some point of the best attempt so far, and tries again from there, many times.
fn retrier<P: Played>(player: &mut Player, start: P) -> Line<P> {
    (player.blur, player.detours) = (0.6, player.nature.among(0..=3));
    let mut best: Vec<(P::Step, P)> = Vec::new();
    for _ in 0..player.nature.among(4..=12) * P::EASE {
        let mut attempt = best[..player.luck.among(0..=best.len())].to_vec();
        let mut line = line_of(start, attempt.clone());
        for _ in 0..100 {
            let Some(choice) = beam(player, line.end, 2, 1 + P::EASE / 8).pop() else { break };
            attempt.push(choice[0].clone());
            line.push(choice[0].clone());
        }
        let peak = (0..attempt.len()).rev().max_by_key(|&at| attempt[at].1.score());
        attempt.truncate(peak.map_or(0, |at| at + 1));
        if attempt.last().map(|it| it.1.score()) > best.last().map(|it| it.1.score()) {
            best = attempt;
        }
    }
    line_of(start, best)
}

/// Works out a whole game before playing it, with dozens of lines in mind: beyond any person.
fn scholar<P: Played>(player: &mut Player, start: P) -> Line<P> {
    let width = player.nature.among(2..=8) * P::EASE;
    player.detours = player.nature.among(2..=10);
    let plans = beam(player, start, width, 100);
    let best = plans.into_iter().rev().max_by_key(|plan| plan.last().map(|it| it.1.score()));
    line_of(start, best.unwrap_or_default())
}

/// Follows sound rules of thumb with hardly a slip, and leaves after 8 to 20 moves.
fn dabbler<P: Played>(player: &mut Player, start: P) -> Line<P> {
    let (mut line, moves) = (Line::at(start), player.luck.among(8..=20));
    player.taste[0] = 3.0;
    player.blur = player.nature.between(0.1, 1.0);
    player.play_on(&mut line, moves, 0.02);
    line
}

/// Has odd likes of their own, and picks a move the more often the more they like it.
fn intuitive<P: Played>(player: &mut Player, start: P) -> Line<P> {
    for at in 1..player.taste.len() {
        player.taste[at] = player.nature.between(-0.3, 2.5);
    }
    let temperature = player.nature.between(0.03, 0.35);
    (player.detours, player.wandering) = (player.nature.among(0..=4), 0.15);
    let mut line = Line::at(start);
    for _ in 0..player.luck.among(25..=100) {
        let choices = line.end.choices(player);
        let mut drawn = |after: &P| {
            let gumbel = -(-player.luck.between(1e-6, 1.0).ln()).ln();
            player.judge(after) + temperature * gumbel
        };
        let liked = choices.into_iter().map(|choice| (drawn(&choice.1), choice));
        match liked.max_by(|one, other| one.0.total_cmp(&other.0)) {
            Some((_, choice)) if !line.is_finished() => line.push(choice),
            _ => break,
        }
    }
    line
}

/// Searches all ways, the shortest first, to the next gain, and takes the best-looking of those.
fn chaser<P: Played>(player: &mut Player, start: P) -> Line<P> {
    let patience = player.nature.among(1..=8) * P::EASE * P::EASE;
    let mut line = Line::at(start);
    while !line.is_finished() {
        let gone = line.end.features()[0];
        let mut waiting = VecDeque::from([Line::at(line.end)]);
        let mut gains: Vec<(Vec<P::Step>, P)> = Vec::new();
        for _ in 0..patience {
            let is_as_short = |way: &Line<P>| gains.iter().all(|it| it.0.len() > way.steps.len());
            let Some(way) = waiting.pop_front().filter(is_as_short) else { break };
            for choice in way.end.choices(player) {
                let (mut longer, now) = (way.clone(), choice.1.features()[0]);
                longer.push(choice);
                if now > gone {
                    gains.push((longer.steps, longer.end));
                } else if now == gone {
                    waiting.push_back(longer);
                }
            }
        }
        let length = line.steps.len();
        match player.favourites(gains, 1).pop() {
            Some((steps, end)) => line = Line { steps: [line.steps, steps].concat(), end },
            None => player.play_on(&mut line, 2, 0.2),
        }
        if line.steps.len() == length {
            break;
        }
    }
    line
}

/// Imagines how the game might go on after each of a few moves, and takes the happiest dream.
fn dreamer<P: Played>(player: &mut Player, start: P) -> Line<P> {
    let (breadth, depth) = (player.nature.among(2..=3 + P::EASE), player.nature.among(2..=7));
    (player.blur, player.detours) = (0.2, player.nature.among(0..=8));
    let mut line = Line::at(start);
    while !line.is_finished() {
        let (choices, mut dreams) = (line.end.choices(player), Vec::new());
        for choice in player.favourites(choices, breadth) {
            let mut dream = Line::at(choice.1);
            player.play_on(&mut dream, depth, 0.0);
            dreams.push((player.judge(&dream.end) - 0.01 * dream.steps.len() as f32, choice));
        }
        let Some(best) = dreams.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
        line.push(best.1);
    }
    line
}

/// Plays the whole game again and again, changing their rules of thumb, and keeps what helps.
fn tinkerer<P: Played>(player: &mut Player, start: P) -> Line<P> {
    player.detours = player.nature.among(0..=12);
    let (mut best, mut best_taste) = (Line::at(start), player.taste);
    for _ in 0..player.nature.among(4..=10) + P::EASE {
        player.taste = best_taste.map(|weight| weight * player.luck.between(0.7, 1.4));
        let mut line = Line::at(start);
        while let Some(plan) = beam(player, line.end, P::EASE, 1 + P::EASE / 2).pop() {
            plan.into_iter().take(3).for_each(|choice| line.push(choice));
            if line.is_finished() {
                break;
            }
        }
        if line.end.score() > best.end.score() {
            (best, best_taste) = (line, player.taste);
        }
    }
    best
}

/// Weighs nothing, but goes down a checklist of their own, and keeps the moves that do best on each
/// point. They seldom slip, and never return to a position.
fn checker<P: Played>(player: &mut Player, start: P) -> Line<P> {
    let mut checklist = [0, 1, 2, 3, 4];
    checklist[1..].sort_by_cached_key(|_| player.nature.among(0..=1000));
    let (points, slips) = (player.nature.among(2..=5), player.nature.between(0.0, 0.06));
    let (mut line, mut visited) = (Line::at(start), vec![start]);
    for _ in 0..stamina(player) {
        let mut choices = line.end.choices(player);
        choices.retain(|it| visited.iter().all(|at| at.position_bytes() != it.1.position_bytes()));
        for &point in &checklist[..if player.luck.happens(slips) { 0 } else { points }] {
            let best = choices.iter().map(|it| it.1.features()[point]).fold(f32::MIN, f32::max);
            choices.retain(|it| it.1.features()[point] == best);
        }
        let Some(choice) = player.luck.pick(choices).filter(|_| !line.is_finished()) else { break };
        line.push(choice);
        visited.push(line.end);
    }
    line
}

/// Reads through the moves, mostly from the top, and settles for the first that is good enough.
fn settler<P: Played>(player: &mut Player, start: P) -> Line<P> {
    let (enough, habit) = (player.nature.between(0.2, 1.5), player.nature.between(0.4, 0.95));
    let (mut line, mut last) = (Line::at(start), start);
    for _ in 0..stamina(player) {
        let (mut choices, now) = (line.end.choices(player), player.judge(&line.end));
        choices.retain(|it| it.1.position_bytes() != last.position_bytes());
        let first =
            if player.luck.happens(habit) { 0 } else { player.luck.among(0..=choices.len()) };
        choices.rotate_left(first);
        let good = choices.iter().find(|it| player.judge(&it.1) >= now + enough).cloned();
        let choice = good.or_else(|| player.favourites(choices, 1).pop());
        let Some(choice) = choice.filter(|_| !line.is_finished()) else { break };
        last = line.end;
        line.push(choice);
    }
    line
}

/// Knows no rule of thumb, and only counts what the next one to three moves can score.
fn counter<P: Played>(player: &mut Player, start: P) -> Line<P> {
    let (depth, moves) = (player.nature.among(1..=3), stamina(player));
    let mut line = Line::at(start);
    while line.steps.len() < moves && !line.is_finished() {
        let Some(choice) = counted(player, &line.end, depth) else { break };
        line.push(choice.1);
    }
    line
}

/// Takes what scores most at once, and leaves ties to chance.
fn greedy<P: Played>(player: &mut Player, start: P) -> Line<P> {
    let (mut line, moves) = (Line::at(start), player.luck.among(15..=100));
    player.taste = GREED;
    player.play_on(&mut line, moves, 0.0);
    line
}

/// Has the same rules of thumb as every other, and makes up to three moves in ten at random.
fn noisy<P: Played>(player: &mut Player, start: P) -> Line<P> {
    let (mut line, moves) = (Line::at(start), player.luck.among(15..=100));
    player.taste = [1.0, 0.5, 0.5, 0.5, 0.5];
    let slips = player.nature.between(0.05, 0.3);
    player.play_on(&mut line, moves, slips);
    line
}

/// Follows one of two published methods to the letter, so that only the length of games differs.
fn disciple<P: Played>(player: &mut Player, start: P) -> Line<P> {
    let (mut line, moves) = (Line::at(start), stamina(player));
    Player::new(player.nature.among(0..=1) as u64, 0).play_on(&mut line, moves, 0.0);
    line
}

/// Looks two moves ahead before each move, with a blurred eye.
fn lookahead<P: Played>(player: &mut Player, start: P) -> Line<P> {
    let (mut line, moves) = (Line::at(start), player.luck.among(30..=100));
    player.blur = player.nature.between(0.1, 0.6);
    while line.steps.len() < moves && !line.is_finished() {
        let Some(plan) = beam(player, line.end, 3, 2).pop() else { break };
        line.push(plan[0].clone());
    }
    line
}

/// Two in five leave after 8 to 20 moves.
fn stamina(player: &mut Player) -> usize {
    let range = if player.nature.happens(0.4) { 8..=20 } else { 40..=100 };
    player.luck.among(range)
}

/// The move with the best count of what is gone after it and after each of the next few, and that
/// count. Only the few that score most at once are followed up, and ties are left to chance.
fn counted<P: Played>(player: &mut Player, from: &P, depth: usize) -> Option<(f32, (P::Step, P))> {
    player.taste = GREED;
    let choices = from.choices(player);
    let breadth = if depth == 1 { 1 } else { 2 + P::EASE };
    let mut best: Option<(f32, _)> = None;
    for choice in player.favourites(choices, breadth) {
        let gone = choice.1.features()[0];
        let goes_on = depth > 1 && !choice.1.is_cleared();
        let later = goes_on.then(|| counted(player, &choice.1, depth - 1)).flatten();
        let count = gone + later.map_or(gone * (depth - 1) as f32, |it| it.0);
        if best.as_ref().is_none_or(|it| count > it.0) {
            best = Some((count, choice));
        }
    }
    best
}

fn line_of<P: Played>(start: P, choices: Vec<(P::Step, P)>) -> Line<P> {
    let mut line = Line::at(start);
    choices.into_iter().for_each(|choice| line.push(choice));
    line
}

/// The best-looking plan of each length up to `depth`. They end at the first that clears the board.
fn beam<P: Played>(
    player: &mut Player,
    from: P,
    width: usize,
    depth: usize,
) -> Vec<Vec<(P::Step, P)>> {
    let (mut plans, mut bests) = (vec![Vec::<(P::Step, P)>::new()], Vec::new());
    let mut seen = HashSet::from([from.check()]);
    while bests.len() < depth {
        let mut longer = Vec::new();
        for (at, plan) in plans.iter().enumerate() {
            let end = plan.last().map_or(from, |choice| choice.1);
            let choices = if end.is_cleared() { Vec::new() } else { end.choices(player) };
            longer.extend(choices.into_iter().map(|(step, after)| ((at, step), after)));
        }
        let ranked = player.favourites(longer, 4 * width).into_iter();
        let fresh = ranked.filter(|(_, after)| seen.insert(after.check())).take(width);
        plans = fresh.map(|((at, step), end)| [&plans[at][..], &[(step, end)]].concat()).collect();
        let clearing = plans.iter().find(|plan| plan.iter().any(|it| it.1.is_cleared()));
        let Some(best) = clearing.or(plans.first()) else { break };
        bests.push(best.clone());
        if clearing.is_some() {
            break;
        }
    }
    bests
}
