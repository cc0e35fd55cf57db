//! Leaves only the edges of an outline that have nothing covered on one side.
//!
//! The scanner adds areas up. Where an outline crosses itself within a pixel, that counts a part
//! twice, or lets two parts cancel out.

use universe_base::posn::Posn;

use super::outline::Edge;

/// More edges could cross each other so often that this would take longer than the drawing.
const MOST_EDGES: usize = 400;
/// Crossings that are fewer steps apart than this count as one.
const LEAST_STEPS: i32 = 8;

/// An edge that reaches the height that the sweep has come down to.
struct Reached {
    edge: Edge,
    /// Where it lies just below that height.
    x: i64,
    /// 1 if the covered part starts here, -1 if it ends and 0 if neither, and from what height on.
    role: i32,
    since: i32,
}

/// It can't if it goes round its middle in one direction all the way, as most polygons do. A star
/// with five corners does too, but the scanner is hardly wrong about that.
pub(super) fn may_cross_itself(corners: &[Posn]) -> bool {
    let middle = corners.iter().fold(Posn::default(), |sum, &it| sum + it) / corners.len();
    let (mut last, mut least, mut most) =
        (corners.last().copied().unwrap_or(middle) - middle, 0.0_f64, 0.0_f64);
    for next in corners.iter().map(|&corner| corner - middle) {
        let turn = last.x * next.y - last.y * next.x;
        (last, least, most) = (next, least.min(turn), most.max(turn));
    }
    least < -1e-6 && most > 1e-6
}

/// Sweeps down from one end or crossing to the next. Between those the edges keep their order.
pub(super) fn untangle(edges: &mut Vec<Edge>) {
    let count = edges.len();
    if !(1..=MOST_EDGES).contains(&count) {
        return;
    }
    let mut waiting: Vec<u64> = (0..count)
        .map(|index| ((edges[index].top ^ i32::MIN) as u64) << 32 | index as u64)
        .collect();
    waiting.sort_unstable();
    let mut waiting = waiting.into_iter().map(|key| key as u32 as usize).peekable();
    let (mut reached, mut y): (Vec<Reached>, i32) = (Vec::with_capacity(16), i32::MIN);
    loop {
        while let Some(index) = waiting.next_if(|&index| edges[index].top <= y) {
            reached.push(Reached { edge: edges[index], x: 0, role: 0, since: y });
        }
        let next_top = waiting.peek().map(|&index| edges[index].top);
        let Some(end) = reached.iter().map(|it| it.edge.bottom).chain(next_top).min() else {
            break;
        };
        put_in_order(&mut reached, y);
        let mut winding = 0;
        for it in &mut reached {
            let role = i32::from(winding == 0) - i32::from(winding + it.edge.direction == 0);
            winding += it.edge.direction;
            if role != it.role {
                edges.extend(it.piece_down_to(y));
                (it.role, it.since) = (role, y);
            }
        }
        y = first_crossing(&reached, y, end);
        reached.retain(|it| {
            if it.edge.bottom == y {
                edges.extend(it.piece_down_to(y));
            }
            it.edge.bottom > y
        });
    }
    edges.drain(..count);
}

impl Reached {
    fn piece_down_to(&self, bottom: i32) -> Option<Edge> {
        let (top, direction) = (self.since, self.role);
        (direction != 0).then(|| Edge {
            top,
            bottom,
            x: self.edge.x_at(top),
            direction,
            ..self.edge
        })
    }
}

/// From left to right, just below `y`. They are nearly in order already.
fn put_in_order(reached: &mut [Reached], y: i32) {
    for mut index in 0..reached.len() {
        let edge = &reached[index].edge;
        reached[index].x = edge.x_at(y) + edge.slope / 2;
        while index > 0 && reached[index - 1].x > reached[index].x {
            reached.swap(index - 1, index);
            index -= 1;
        }
    }
}

/// The first height below `y` at which two neighbours have changed places, or else `end`.
fn first_crossing(reached: &[Reached], y: i32, mut end: i32) -> i32 {
    for [left, right] in reached.array_windows() {
        let (gap, closing) = (right.x - left.x, left.edge.slope - right.edge.slope);
        if gap < closing * i64::from(end - y) {
            end = end.min(y + ((gap / closing) as i32 + 1).max(LEAST_STEPS));
        }
    }
    end
}
