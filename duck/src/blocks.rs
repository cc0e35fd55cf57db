//! How blocks are hit, blow up and fall.

use universe::prelude::*;

use crate::constants::{BLAST_RADIUS, BLOCK_GRAVITY, BLOCK_SIZE, DUCK_RADIUS, TICK, WATER_Y};
use crate::data::{Block, Duck, Material};

/// The points for destroying a block of this material.
pub fn points(material: Material) -> u32 {
    match material {
        Material::Ice => 10,
        Material::Wood => 20,
        Material::Stone => 50,
        Material::Dynamite => 100,
    }
}

/// The duck after it has gone through the block.
pub fn slow_duck(duck: Duck, block: &Block) -> Duck {
    let kept = match block.material {
        Material::Ice | Material::Dynamite => 1.0,
        Material::Wood => 0.9,
        Material::Stone => 0.5,
    };
    Duck { dx: duck.dx * kept, dy: duck.dy * kept, ..duck }
}

/// Does a duck touch the block anywhere on its way from one place to another?
pub fn is_hit(block: &Block, from: Posn, to: Posn) -> bool {
    // A fast duck could jump over the block in one tick, so look at each pixel of its way.
    let steps = from.distance(to) as u32 + 1;
    (0..=steps).any(|step| touches(block, from.toward(to, f64::from(step) / f64::from(steps))))
}

/// Does a duck at `loc` touch the block?
fn touches(block: &Block, loc: Posn) -> bool {
    let gap_x = (loc.x - block.loc.x).abs() - BLOCK_SIZE / 2.0;
    let gap_y = (loc.y - block.loc.y).abs() - BLOCK_SIZE / 2.0;
    make_posn(gap_x.max(0.0), gap_y.max(0.0)).length() <= DUCK_RADIUS
}

/// Sets off any dynamite in `destroyed`, and gives all that is destroyed then and all that stands.
pub fn explode(destroyed: Vec<Block>, standing: Vec<Block>) -> (Vec<Block>, Vec<Block>) {
    let (blasted, spared): (Vec<Block>, Vec<Block>) =
        standing.into_iter().partition(|block| destroyed.iter().any(|other| blasts(other, block)));
    if blasted.is_empty() {
        (destroyed, spared)
    } else {
        explode([destroyed, blasted].concat(), spared)
    }
}

/// Does the end of one block blow up the other?
fn blasts(one: &Block, other: &Block) -> bool {
    one.material == Material::Dynamite && one.loc.distance(other.loc) <= BLAST_RADIUS
}

/// The blocks one tick later, when those with nothing beneath them have fallen a little.
pub fn drop_blocks(blocks: Vec<Block>) -> Vec<Block> {
    let mut dropped: Vec<Block> = Vec::new();
    for block in blocks {
        let beneath = dropped.iter().rfind(|other| other.loc.x == block.loc.x).copied();
        dropped.push(drop_block(block, beneath));
    }
    dropped
}

/// The block one tick later, stopped by the block beneath it or else by the water.
fn drop_block(block: Block, beneath: Option<Block>) -> Block {
    let (lowest_y, dy_there) = match beneath {
        Some(other) => (other.loc.y - BLOCK_SIZE, other.dy),
        None => (WATER_Y - BLOCK_SIZE / 2.0, 0.0),
    };
    let dy = block.dy + BLOCK_GRAVITY * TICK;
    let y = block.loc.y + dy * TICK;
    if y < lowest_y {
        Block { loc: make_posn(block.loc.x, y), dy, ..block }
    } else {
        Block { loc: make_posn(block.loc.x, lowest_y), dy: dy_there, ..block }
    }
}
