//! How things lie in the two textures. The shaders read what is written here.

use bytemuck::{cast, cast_slice};

use crate::{
    Batch, BlendMode, Camera, Filter,
    draw::{Item, PackedTint, Placement, QUAD_CORNERS, Strip},
    particle::{Record, Style},
};

/// One texel of either texture.
pub type Texel = [u32; 4];

/// All that the vertices of a [solo](Batch::solo) share. Its size suits any device's offsets into a uniform buffer.
pub type Solo = [Texel; 16];

/// Texels in a row of either texture.
pub const WIDTH: u32 = 1536;
/// The most rows in a layer.
pub const LAYER_ROWS: u32 = 256;
/// Texels in a full layer.
pub(super) const LAYER_TEXELS: u32 = WIDTH * LAYER_ROWS;
/// Particles, or segments of ribbon, in one instance of a draw. Instances of a single quad would leave most of a GPU idle.
pub(super) const QUADS_PER_GROUP: u32 = 1024;

/// The resident texture is shared out in slots of one record.
pub(super) const SLOT_TEXELS: usize = size_of::<Record>() / size_of::<Texel>();
pub(super) const ROW_SLOTS: u32 = WIDTH / SLOT_TEXELS as u32;
pub(super) const HEADER_TEXELS: usize = 3;
pub(super) const ITEM_TEXELS: usize = 2;

/// The index buffer of every draw: two triangles for each quad of a group.
pub fn quad_indices() -> Vec<u16> {
    (0..QUADS_PER_GROUP as u16).flat_map(|quad| QUAD_CORNERS.map(|corner| 4 * quad + corner)).collect()
}

pub(super) fn placement_texels(placement: &Placement) -> [Texel; 5] {
    let ([x, y, z], lens) = (placement.to_view.matrix3.transpose().to_cols_array_2d(), placement.lens);
    let shift = placement.to_view.translation;
    cast([
        [x[0], x[1], x[2], shift.x],
        [y[0], y[1], y[2], shift.y],
        [z[0], z[1], z[2], shift.z],
        placement.sprite_axes.to_cols_array(),
        [lens.focal, lens.near, lens.centre.x, lens.centre.y],
    ])
}

/// What a batch is drawn on.
pub(super) struct Canvas {
    /// From the picture's pixels to its own.
    pub shift: [i32; 2],
    pub size: [u32; 2],
    pub is_plate: bool,
    pub reads_depth: bool,
}

pub(super) fn batch_texels(batch: &Batch, camera: &Camera, canvas: &Canvas) -> [Texel; 2] {
    let external = batch.texture.external();
    let flags = [
        batch.filter == Filter::Nearest,
        external.is_some_and(|external| !external.premultiplied),
        external.is_some_and(|external| external.linear),
        canvas.reads_depth && batch.depth_tested,
        canvas.is_plate,
        batch.blend_mode == BlendMode::None,
        batch.depth_tested,
        batch.most_emission() == 1.0,
    ];
    let flags = bits(flags);
    let levels = if batch.filter == Filter::Mipmap { external.map_or(16, |external| external.levels) } else { 1 };
    // What is not tested is still cut at a perspective camera's near plane. Particles cut themselves.
    let near = if batch.is_ribbons() { camera.lens.near } else { 0.0 };
    let depth = if batch.depth_tested { camera.depth } else { [f32::from(u8::from(near > 0.0)), -near] };
    let ([x, y], [width, height]) = (canvas.shift.map(|shift| shift as f32), canvas.size.map(|side| side as f32));
    [cast([x, y, 2.0 / width, 2.0 / height]), [depth[0].to_bits(), depth[1].to_bits(), flags, levels.clamp(1, 16) - 1]]
}

/// As an item. `parameters` is where its shader's are.
pub(super) fn strip_texels(Strip { joints, paint }: &Strip, picture_width: u32, parameters: u32) -> [Texel; 2] {
    let [left, top, width, height] = paint.cell.map(u32::from);
    let flags = u32::from(paint.repeats) << 8 | u32::from(paint.repeats && width == picture_width) << 9;
    let [emission, softness, time] =
        [paint.emission, paint.softness, paint.shader.map_or(0.0, |(_, time)| time)].map(f32::to_bits);
    [[joints.end as u32, left | top << 16, width | height << 16, flags], [emission, softness, time, parameters]]
}

const STYLE_HEAD_TEXELS: usize = 5;

fn texels_before_trimmings(style: &Style) -> usize {
    STYLE_HEAD_TEXELS + style.tints.len() + style.sheet.frames.len().div_ceil(4)
}

pub(super) fn style_slots(style: &Style) -> usize {
    let trimmings = style.trimmings.as_ref().map_or(0, |it| 3 + it.palette.len() + 2 * it.curves.len());
    (texels_before_trimmings(style) + trimmings).div_ceil(SLOT_TEXELS)
}

pub(super) fn style_head(style: &Style) -> [Texel; STYLE_HEAD_TEXELS] {
    let (sheet, pull) = (&style.sheet, style.acceleration);
    let trimmings_at = if style.trimmings.is_some() { texels_before_trimmings(style) as u32 } else { 0 };
    let flags = bits([style.follows_trajectory, sheet.random, !sheet.frames.is_empty()]) | trimmings_at << 8;
    [
        cast([pull.x, pull.y, style.drag, style.step]),
        cast([style.start_scale.start, style.start_scale.length, style.end_scale.start, style.end_scale.length]),
        [style.half_size.x.to_bits(), style.half_size.y.to_bits(), flags, style.tints.len() as u32],
        [sheet.cell_size[0], sheet.cell_size[1], sheet.columns, sheet.length],
        [sheet.corner[0] | sheet.corner[1] << 16, pull.z.to_bits(), style.emission.to_bits(), style.softness.to_bits()],
    ]
}

/// Appends [`style_slots`] slots: the head, the tints, the sheet's frames, and then any trimmings.
pub(super) fn push_style(style: &Style, texels: &mut Vec<Texel>) {
    let end = texels.len() + style_slots(style) * SLOT_TEXELS;
    texels.extend(style_head(style));
    texels.extend(style.tints.iter().map(|&[red, green, blue]| cast::<_, Texel>([red, green, blue, 1.0])));
    push_words(&style.sheet.frames, texels);
    if let Some(it) = &style.trimmings {
        let has_curves = !it.curves.is_empty();
        let flags = bits([
            has_curves,
            it.has_size_curve,
            it.has_speed_curve,
            it.mixes_palette,
            it.loops,
            it.starts_anywhere,
            it.cross_fades,
        ]);
        texels.push(cast([it.spin.start, it.spin.length, it.stretch, it.entries_per_tick]));
        texels.push(cast(it.orbit_axis.extend(it.orbit).to_array()));
        texels.push([
            it.middle.x.to_bits(),
            it.middle.y.to_bits(),
            it.palette.len() as u32,
            flags | (it.facing as u32) << 8,
        ]);
        texels.extend_from_slice(cast_slice(&it.palette));
        texels.extend_from_slice(cast_slice(&it.curves));
    }
    texels.resize(end, [0; 4]);
}

/// The second texel of an item. `parameters` is where its shader's are, and its dress lies just before them.
#[inline]
pub(super) fn clock_texel(Item { moment, opacity, .. }: &Item, parameters: u32) -> Texel {
    [moment.now.wrapping_tick(), moment.now.fraction(), opacity.to_bits(), parameters]
}

/// What few items have: a centre to orbit, and a tint.
#[inline]
pub(super) fn dress_texel(Item { moment, tint, .. }: &Item) -> Texel {
    let [x, y, z] = moment.centre.to_array().map(f32::to_bits);
    [x, y, z, tint.0]
}

/// The rest share this one, which follows the header.
pub(super) const PLAIN_DRESS: Texel = [0, 0, 0, PackedTint::WHITE.0];

/// The first is the lowest.
fn bits<const N: usize>(flags: [bool; N]) -> u32 {
    flags.into_iter().rev().fold(0, |bits, flag| bits << 1 | u32::from(flag))
}

/// Appends numbers four to a texel.
pub(super) fn push_words(words: &[u32], texels: &mut Vec<Texel>) {
    let (whole, rest) = words.as_chunks();
    texels.extend_from_slice(whole);
    if !rest.is_empty() {
        texels.push(std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0)));
    }
}
