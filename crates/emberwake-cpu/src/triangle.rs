//! The triangles of ribbons, and of particles that stand in 3D or fade between cells. `ribbons.wgsl` in the core shades a pixel in the same way.
//!
//! Two triangles that share an edge work out the same crossing on every row, and a pixel's centre falls to one side of
//! it, so no pixel between them is missed or blended twice.

use std::ops::Range;

use emberwake::{BlendMode, Filter, render::Corner};
use fearless_simd::prelude::*;

use crate::{
    band::{Band, WIDEST},
    pictures::{Pictures, Source},
    shade::{
        Channels, Fine, Tint, blend, brightened, cross_faded, fractions, sample_color, sample_mask, snapped, tinted,
        unit, white, whole,
    },
    texels::Kind,
};

#[derive(Clone, Debug)]
pub(crate) struct Triangle {
    /// Top to bottom, half a pixel up and left, so that pixels' centres are whole numbers.
    corners: [[f32; 2]; 3],
    /// How far x moves in a row: from top to bottom, top to middle, and middle to bottom.
    slopes: [f32; 3],
    pub rows: Range<u16>,
    /// The weight, then times the weight: u, across, half the width, the margin and the colour.
    fields: [Plane; 9],
    source: Source,
    cell: [u16; 4],
    next_cell: Option<([u16; 4], f32)>,
    texels_per_pixel: Option<f32>,
    repeats: bool,
    gain: f32,
    blend_mode: BlendMode,
}

/// A value at the top corner, and its change for each column and row.
#[derive(Clone, Copy, Debug)]
struct Plane(f32, f32, f32);

impl Triangle {
    /// `None` if it holds no pixel of a picture of `size`.
    #[inline]
    pub fn new(
        triangle: &emberwake::render::Triangle,
        size: [u32; 2],
        source: Source,
        gain: f32,
        blend_mode: BlendMode,
    ) -> Option<Self> {
        let emberwake::render::Triangle { ref corners, cell, next_cell, texels_per_pixel, repeats, .. } = *triangle;
        let mut corners = corners.each_ref();
        for upper in [0, 1, 0] {
            if corners[upper + 1].position[1] < corners[upper].position[1] {
                corners.swap(upper, upper + 1);
            }
        }
        let [top, middle, bottom] = corners.map(|corner| corner.position.map(|place| place - 0.5));
        let [first, end] = [top, bottom].map(|[_, y]| y.ceil().clamp(0.0, size[1] as f32) as u16);
        let ([ax, ay], [bx, by]) = ([middle[0] - top[0], middle[1] - top[1]], [bottom[0] - top[0], bottom[1] - top[1]]);
        let per_area = 1.0 / (ax * by - ay * bx);
        if first >= end || !per_area.is_finite() {
            return None;
        }
        let [at_top, at_middle, at_bottom] =
            corners.map(|&Corner { weight, u, across, half_width, margin, color: [r, g, b, a], .. }| {
                [1.0, u, across, half_width, margin, r, g, b, a].map(|field| field * weight)
            });
        let fields = std::array::from_fn(|field| {
            let (a, b) = (at_middle[field] - at_top[field], at_bottom[field] - at_top[field]);
            Plane(at_top[field], (a * by - b * ay) * per_area, (b * ax - a * bx) * per_area)
        });
        let slopes =
            [(top, bottom), (top, middle), (middle, bottom)].map(|(from, to)| (to[0] - from[0]) / (to[1] - from[1]));
        Some(Self {
            corners: [top, middle, bottom],
            slopes,
            rows: first..end,
            fields,
            source,
            cell,
            next_cell,
            texels_per_pixel,
            repeats,
            gain,
            blend_mode,
        })
    }

    /// The first column of a row, and the one after its last.
    #[inline(always)]
    fn span(&self, y: f32, width: usize) -> Range<usize> {
        let crossing = |[x0, y0]: [f32; 2], slope: f32| ((x0 + (y - y0) * slope).ceil() as usize).min(width);
        let ([top, middle, _], [long, upper, lower]) = (self.corners, self.slopes);
        let (one, other) =
            (crossing(top, long), if y < middle[1] { crossing(top, upper) } else { crossing(middle, lower) });
        one.min(other)..one.max(other)
    }

    /// `x` and `y` are offsets from the top corner. It also returns which pixels are to be blended.
    #[inline(always)]
    fn shade<S: Simd>(&self, x: S::f32s, y: S::f32s, pictures: &Pictures) -> (Channels<S>, S::mask32s) {
        let mut fields = [x; 9];
        for (field, Plane(at_top, per_column, per_row)) in fields.iter_mut().zip(self.fields) {
            *field = x * per_column + (y * per_row + at_top);
        }
        let depth = fields[0].recip();
        for field in &mut fields {
            *field *= depth;
        }
        let [_, u, across, half_width, margin, red, green, blue, alpha] = fields;
        let half_width = half_width.max(1e-12);

        // The share of a pixel that lies between the two edges. A sliver at a corner would overstate the pixel.
        let (weight, plane) = (self.fields[0], self.fields[2]);
        let (per_column, per_row) = (across * -weight.1 + plane.1, across * -weight.2 + plane.2);
        let pixel = (per_column * per_column + per_row * per_row).sqrt() * depth;
        let per_pixel = pixel.min(margin * 2.0).max(1e-12).recip();
        let covered = unit::<S>((half_width - across) * per_pixel + 0.5)
            + unit::<S>((half_width + across) * per_pixel + 0.5)
            - 1.0;

        let source = self.source.suiting(self.cell, || {
            if let Some(known) = self.texels_per_pixel {
                return known;
            }
            let along = (self.fields[1].1 - u[0] * weight.1).hypot(self.fields[1].2 - u[0] * weight.2) * depth[0];
            (f32::from(self.cell[2]) * along).max(f32::from(self.cell[3]) * 0.5 * pixel[0] / half_width[0])
        });
        let v = across / half_width * -0.5 + 0.5;
        let mut sample = self.sample::<S>(pictures, source, self.cell, u, v);
        if let Some((cell, share)) = self.next_cell {
            sample =
                cross_faded::<S>(sample, self.sample::<S>(pictures, source, cell, u, v), (share * 256.0 + 0.5) as u16);
        }
        // What overwrites cannot be smoothed.
        let alpha =
            if self.blend_mode == BlendMode::None { unit::<S>(alpha) } else { unit::<S>(alpha) * unit::<S>(covered) };
        let shows = !covered.simd_lt(if self.blend_mode == BlendMode::None { 0.5 } else { f32::MIN });
        let light = alpha * self.gain;
        let (red, green, blue) = (unit::<S>(red) * light, unit::<S>(green) * light, unit::<S>(blue) * light);
        if self.gain > 1.0 {
            return (brightened::<S>(sample, [red, green, blue, alpha]), shows);
        }
        let even = Tint::new(whole::<S>(red * 65536.0), whole::<S>(blue * 65536.0));
        (tinted::<S>(sample, &[even, Tint::new(whole::<S>(green * 65536.0), whole::<S>(alpha * 65536.0))]), shows)
    }

    #[inline(always)]
    fn sample<S: Simd>(&self, pictures: &Pictures, source: Source, cell: [u16; 4], u: S::f32s, v: S::f32s) -> Fine<S> {
        let texels = pictures.texels(source);
        if texels.kind == Kind::Solid {
            return white(u.token());
        }
        let (width, [left, top, across, down]) = (texels.size[0], cell);
        let u = if self.repeats { u - u.floor() } else { u };
        let (mut x, mut y) = (within::<S>(u, source.side(left, across)), within::<S>(v, source.side(top, down)));
        if source.filter == Filter::Nearest {
            (x, y) = (snapped::<S>(x), snapped::<S>(y));
        } else if self.repeats && u32::from(across) >> source.level == width {
            // Only a whole row of the picture blends from its last texel into its first.
            let from_first_texel = u - 0.5 / width as f32;
            x = whole::<S>(unit::<S>(from_first_texel - from_first_texel.floor()) * (width * 256) as f32)
                .min(width * 256 - 1);
        }
        let left = (y >> 8) * width + (x >> 8);
        match texels.kind {
            Kind::Color => {
                let right = (x >> 8).simd_eq(width - 1).select(left + 1 - width, left + 1);
                sample_color::<S>(texels.four_taps::<S>(left, right), fractions::<S>(x, y))
            }
            _ => sample_mask::<S>(texels.gather::<S>(left), fractions::<S>(x, y)),
        }
    }
}

/// From a share of a cell's side to 256ths of a texel.
#[inline(always)]
fn within<S: Simd>(share: S::f32s, [first, length, least, most]: [f32; 4]) -> S::u32s {
    whole::<S>((unit::<S>(share) * length + (first - 128.0)).max(least).min(most))
}

/// Short spans of one triangle, which share a vector. Each array has room for a vector written past the last pixel.
struct Crumbs {
    count: usize,
    /// Offsets from the top corner.
    x: [f32; 2 * WIDEST],
    y: [f32; 2 * WIDEST],
    /// In the band.
    places: [u32; 2 * WIDEST],
}

impl Band<'_> {
    #[inline(always)]
    pub fn draw_triangles<S: Simd>(&mut self, simd: S, chosen: &[u32], triangles: &[Triangle], pictures: &Pictures) {
        let (lanes, lane_numbers) = (S::f32s::LEN, S::f32s::from_fn(simd, |lane| lane as f32));
        let mut crumbs = Crumbs { count: 0, x: [0.0; _], y: [0.0; _], places: [0; _] };
        for &index in chosen {
            let triangle = &triangles[index as usize];
            let ([left, top], rows) = (triangle.corners[0], self.own(&triangle.rows));
            // One more round than there are rows, for the last crumbs.
            for row in rows.start..rows.end + 1 {
                let mut span = if row < rows.end { triangle.span(row as f32, self.width) } else { 0..0 };
                let (y, row_start) = (S::f32s::splat(simd, row as f32 - top), (row - self.first_row) * self.width);
                while span.len() > lanes / 2 {
                    let (source, shows) = triangle.shade::<S>(lane_numbers + (span.start as f32 - left), y, pictures);
                    let inside = shows & lane_numbers.simd_lt(span.len() as f32);
                    self.blend_vector(simd, row_start + span.start, inside, source, triangle.blend_mode);
                    span.start += lanes;
                }
                if crumbs.count + span.len() > lanes || (row == rows.end && crumbs.count > 0) {
                    self.draw_crumbs(simd, triangle, &mut crumbs, pictures);
                }
                let (room, first) = (crumbs.count..crumbs.count + lanes, (row_start + span.start) as u32);
                (lane_numbers + (span.start as f32 - left)).store_slice(&mut crumbs.x[room.clone()]);
                y.store_slice(&mut crumbs.y[room.clone()]);
                (S::u32s::from_fn(simd, |lane| lane as u32) + first).store_slice(&mut crumbs.places[room]);
                crumbs.count += span.len();
            }
        }
    }

    #[inline(always)]
    fn draw_crumbs<S: Simd>(&mut self, simd: S, triangle: &Triangle, crumbs: &mut Crumbs, pictures: &Pictures) {
        let (lanes, places) = (S::f32s::LEN, &crumbs.places[..std::mem::take(&mut crumbs.count)]);
        let mut backdrop = [0; WIDEST];
        backdrop.iter_mut().zip(places).for_each(|(pixel, place)| *pixel = self.pixels[*place as usize]);
        let (x, y) = (S::f32s::from_slice(simd, &crumbs.x[..lanes]), S::f32s::from_slice(simd, &crumbs.y[..lanes]));
        let ((source, shows), backdrop) =
            (triangle.shade::<S>(x, y, pictures), S::u32s::from_slice(simd, &backdrop[..lanes]));
        let blended = shows.select(blend::<S>(triangle.blend_mode, source, backdrop), backdrop);
        blended.as_slice().iter().zip(places).for_each(|(pixel, place)| self.pixels[*place as usize] = *pixel);
    }
}
