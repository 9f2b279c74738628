//! The tile artwork, as a few shapes for each tile. They differ in form, so they read without colour too.

use super::Look;

/// The side of a tile, in the units of its shapes.
pub(super) const TILE: f32 = 32.0;

pub(super) type Rgb = u32;

/// Also the background of a picture that cannot be transparent.
pub(super) const WHITE: Rgb = 0xFFFFFF;
const FLOOR: Rgb = 0xF1ECE2;
const FLOOR_EDGE: Rgb = 0xE2DBCD;
const WALL: Rgb = 0x4A5263;
const DARK_GREY: Rgb = 0x39404E;
const GOAL: Rgb = 0x2B8A5C;
const DEEP_GREEN: Rgb = 0x1A5C3C;
const WOOD: Rgb = 0xE6AE5A;
const DARK_WOOD: Rgb = 0x8F5F22;
const PLAYER: Rgb = 0x2A62C9;
const PALE_RED: Rgb = 0xF3D9D2;
const RED: Rgb = 0xC43D32;

#[derive(Clone, Copy)]
pub(super) enum Shape {
    /// Left, top, width and height.
    Rectangle([f32; 4], Rgb),
    /// Centre and radius.
    Disc([f32; 3], Rgb),
    /// From one point to another, with a width and round ends.
    Line([f32; 4], f32, Rgb),
}

fn square(inset: f32, color: Rgb) -> Shape {
    Shape::Rectangle([inset, inset, TILE - 2.0 * inset, TILE - 2.0 * inset], color)
}

fn cross(inset: f32, width: f32, color: Rgb) -> [Shape; 2] {
    let far = TILE - inset;
    [Shape::Line([inset, inset, far, far], width, color), Shape::Line([far, inset, inset, far], width, color)]
}

fn ring(radius: f32, width: f32) -> [Shape; 2] {
    [Shape::Disc([16.0, 16.0, radius], GOAL), Shape::Disc([16.0, 16.0, radius - width], FLOOR)]
}

fn face(radius: f32) -> Vec<Shape> {
    let eye = |side: f32| {
        [
            Shape::Disc([16.0 + side * radius * 0.38, 14.0, radius * 0.27], WHITE),
            Shape::Disc([16.0 + side * radius * 0.38, 14.4, radius * 0.12], DARK_GREY),
        ]
    };
    [&[Shape::Disc([16.0, 16.0, radius], PLAYER)][..], &eye(-1.0), &eye(1.0)].concat()
}

/// The shapes of a tile, from the bottom up.
pub(super) fn shapes(look: Look) -> Vec<Shape> {
    let floor = |color| [square(0.0, FLOOR_EDGE), Shape::Rectangle([0.0, 0.0, TILE - 1.0, TILE - 1.0], color)];
    let a_box = |edge, fill| [square(2.0, edge), square(4.0, fill)];
    let joints = [[0.0, 15.0, TILE, 1.0], [0.0, 31.0, TILE, 1.0], [7.0, 0.0, 1.0, 15.0], [23.0, 16.0, 1.0, 15.0]];
    match look {
        Look::Outside => Vec::new(),
        Look::Floor => floor(FLOOR).to_vec(),
        Look::Dead => [floor(PALE_RED), cross(12.0, 1.5, RED)].concat(),
        Look::Wall => {
            std::iter::once(square(0.0, WALL)).chain(joints.map(|joint| Shape::Rectangle(joint, DARK_GREY))).collect()
        }
        Look::Goal => [floor(FLOOR), ring(7.5, 3.0)].concat(),
        Look::Box => [floor(FLOOR), a_box(DARK_WOOD, WOOD), cross(8.0, 2.0, DARK_WOOD)].concat(),
        Look::DeadBox => [floor(PALE_RED), a_box(RED, WOOD), cross(9.0, 4.5, RED)].concat(),
        Look::BoxOnGoal => [
            floor(FLOOR),
            a_box(DEEP_GREEN, GOAL),
            [Shape::Disc([16.0, 16.0, 7.5], WHITE), Shape::Disc([16.0, 16.0, 4.5], GOAL)],
        ]
        .concat(),
        Look::Player => [floor(FLOOR).to_vec(), face(12.0)].concat(),
        Look::PlayerOnGoal => [[floor(FLOOR), ring(15.0, 2.5)].concat(), face(10.5)].concat(),
        Look::Unknown => vec![
            square(0.0, RED),
            Shape::Line([16.0, 8.0, 16.0, 17.0], 4.0, WHITE),
            Shape::Disc([16.0, 24.0, 2.5], WHITE),
        ],
    }
}
