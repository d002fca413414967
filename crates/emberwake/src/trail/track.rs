//! The points that a trail has laid, in pieces that never join.
//!
//! They lie oldest first in one table. When it is full the living slide to its start, so it serves as a ring buffer in
//! which every piece is contiguous. It grows only if several pieces live at once.

use std::ops::Range;

use glam::Vec3A;
use smallvec::SmallVec;

use super::mark::Mark;
use crate::{
    ribbon::{
        Shape, Strand,
        table::{DISTANCE, POSITION, SPAN, STORED, TIME, Table},
    },
    time::Stamp,
};

#[derive(Clone, Debug)]
struct Piece {
    rows: Range<usize>,
    /// Its last row, in full precision and with no look at the table.
    newest: Mark,
    newest_time: Stamp,
    newest_distance: f32,
    /// The index of the row before the last. It is below 1 only where a head was left between two ticks.
    lead: f32,
}

/// A followed target, which is the head of the open piece.
#[derive(Clone, Copy, Debug)]
pub(super) struct Head {
    pub mark: Mark,
    pub moved_at: Stamp,
}

#[derive(Clone, Debug)]
pub(super) struct Track {
    /// The size in the world of a pixel of the settings. Distances along the track are in those.
    pub unit: f32,
    table: Table,
    pieces: SmallVec<[Piece; 1]>,
    /// The last piece takes new points.
    is_open: bool,
    /// The table counts time from here, so that its numbers stay small.
    epoch: Stamp,
}

impl Track {
    pub fn new() -> Self {
        Self { unit: 1.0, table: Table::default(), pieces: SmallVec::new(), is_open: false, epoch: Stamp::default() }
    }

    #[inline]
    fn step_to(&self, mark: Mark, piece: &Piece, shape: &Shape) -> f32 {
        match mark.distance_squared(&piece.newest, shape.is_3d) {
            0.0 => 0.0,
            squared => squared.sqrt() / self.unit,
        }
    }

    #[inline]
    pub fn expect_use(&self) {
        self.pieces.last().into_iter().for_each(|piece| self.table.expect_use(&piece.rows));
    }

    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    pub fn clear(&mut self) {
        self.pieces.clear();
        self.is_open = false;
    }

    pub fn restart(&mut self, epoch: Stamp) {
        self.clear();
        (self.table.rows, self.epoch) = (0..0, epoch);
    }

    /// Whether the open piece is a single point, at `mark`, or there is none.
    #[inline]
    pub fn rests_at(&self, mark: Mark) -> bool {
        self.open().is_none_or(|piece| piece.rows.len() == 1 && piece.newest == mark)
    }

    #[inline]
    fn open(&self) -> Option<&Piece> {
        self.pieces.last().filter(|_| self.is_open)
    }

    /// Stores `mark` unless it is too near the newest point. It starts a piece if none is open.
    #[inline(always)]
    pub fn offer(&mut self, mark: Mark, time: Stamp, shape: &Shape) {
        match self.open().filter(|piece| piece.newest.is_blade() == mark.is_blade()) {
            Some(piece) => {
                let step = self.step_to(mark, piece, shape);
                if step > 0.0 && step >= shape.min_distance {
                    self.push(mark, time, step, shape);
                }
            }
            None => self.start_piece(mark, time, shape),
        }
    }

    #[cold]
    fn start_piece(&mut self, mark: Mark, time: Stamp, shape: &Shape) {
        let end = self.table.rows.end;
        self.pieces.push(Piece { rows: end..end, newest: mark, newest_time: time, newest_distance: 0.0, lead: 1.0 });
        self.is_open = true;
        if mark.is_blade() && !self.table.has_column(SPAN) {
            self.slide(time, shape);
        }
        self.push(mark, time, 0.0, shape);
    }

    #[inline(always)]
    fn push(&mut self, mark: Mark, time: Stamp, step: f32, shape: &Shape) {
        let far_from_epoch = time.since(self.epoch).0 > 4 * shape.lifetime.0 + Stamp::at_tick(1024).0;
        if self.table.rows.end >= self.table.capacity() || far_from_epoch {
            self.slide(time, shape);
        }
        let (Some(piece), row) = (self.pieces.last_mut(), self.table.rows.end) else { return };
        (piece.newest, piece.newest_time) = (mark, time);
        piece.newest_distance += step;
        // The tail is cut inside a segment, and smoothing looks one point beyond that.
        piece.rows = piece.rows.start.max(row.saturating_sub(shape.length + 1))..row + 1;
        self.table.rows.end += 1;
        self.table.set3(POSITION, row, mark.position.into());
        self.table.set(TIME, row, time.since(self.epoch).ticks());
        self.table.set(DISTANCE, row, piece.newest_distance);
        if mark.is_blade() {
            self.table.set3(SPAN, row, mark.span());
        }
    }

    /// Moves the rows in use to the start of the table, and counts their times from `epoch`.
    #[cold]
    fn slide(&mut self, epoch: Stamp, shape: &Shape) {
        let used: usize = self.pieces.iter().map(|piece| piece.rows.len()).sum();
        let needed = used.max(shape.length + 2);
        let columns_of = |piece: &Piece| if piece.newest.is_blade() { STORED } else { SPAN };
        let columns = self.pieces.iter().map(columns_of).max().unwrap_or(SPAN);
        let too_small = self.table.capacity() < needed + needed / 4 + 1 || !self.table.has_column(columns - 1);
        let mut larger = too_small.then(|| Table::with_capacity(columns, needed + needed / 2 + 1));
        let (elapsed, mut end) = (epoch.since(self.epoch).ticks(), 0);
        for piece in &mut self.pieces {
            let (from, to) = (piece.rows.clone(), end..end + piece.rows.len());
            // Taking whole repeats off the distances moves no texture.
            let repeats =
                shape.tile_length().map_or(piece.newest_distance, |tile| (piece.newest_distance / tile).floor() * tile);
            for column in (0..columns_of(piece)).filter(|_| !from.is_empty()) {
                match &mut larger {
                    Some(larger) => {
                        larger.column_mut(column, to.clone()).copy_from_slice(self.table.column(column, from.clone()))
                    }
                    None => self.table.column_mut(column, 0..from.end).copy_within(from.clone(), end),
                }
            }
            let table = larger.as_mut().unwrap_or(&mut self.table);
            table.column_mut(TIME, to.clone()).iter_mut().for_each(|time| *time -= elapsed);
            table.column_mut(DISTANCE, to.clone()).iter_mut().for_each(|distance| *distance -= repeats);
            piece.newest_distance -= repeats;
            (end, piece.rows) = (to.end, to);
        }
        if let Some(larger) = larger {
            self.table = larger;
        }
        (self.table.rows, self.epoch) = (0..end, epoch);
    }

    /// Ends the open piece, and leaves its `head` where it is.
    pub fn close(&mut self, head: Option<Head>, now: Stamp, shape: &Shape) {
        if let Some((head, piece)) = head.zip(self.open()) {
            let step = self.step_to(head.mark, piece, shape);
            let lead = piece.lead_of(step, now, shape);
            if lead > 0.0 {
                self.push(head.mark, now, step, shape);
            }
            if let Some(piece) = self.pieces.last_mut() {
                (piece.newest, piece.newest_time, piece.lead) =
                    (head.mark, head.moved_at, if lead > 0.0 { lead } else { 1.0 });
            }
        }
        if self.open().is_some_and(|piece| piece.rows.len() < 2) {
            self.pieces.pop();
        }
        self.is_open = false;
    }

    /// Drops the pieces whose heads have died. A followed piece stays, since its target is its head.
    #[inline]
    pub fn expire(&mut self, now: Stamp, lifetime: Stamp, is_followed: bool) {
        let ended = &self.pieces[..self.pieces.len() - usize::from(self.is_open && is_followed)];
        let dead = ended.iter().take_while(|piece| now.since(piece.newest_time) >= lifetime).count();
        if dead > 0 {
            self.pieces.drain(..dead);
            self.is_open &= !self.pieces.is_empty();
        }
    }

    pub fn shift(&mut self, offset: Vec3A) {
        for piece in &mut self.pieces {
            piece.newest.position += offset;
            for axis in 0..3 {
                self.table
                    .column_mut(POSITION + axis, piece.rows.clone())
                    .iter_mut()
                    .for_each(|place| *place += offset[axis]);
            }
        }
    }

    /// Each piece as it is `now`, oldest first. `head` leads the open one.
    #[inline]
    pub fn strands<'a>(&'a self, head: Option<Head>, now: Stamp, shape: &'a Shape) -> impl Iterator<Item = Strand<'a>> {
        self.pieces.iter().enumerate().map(
            #[inline(always)]
            move |(number, piece)| {
                let target = head.filter(|_| self.is_open && number + 1 == self.pieces.len());
                let step = target.map_or(0.0, |head| self.step_to(head.mark, piece, shape));
                let lead = piece.lead_of(step, now, shape);
                let Head { mark, moved_at } =
                    target.unwrap_or(Head { mark: piece.newest, moved_at: piece.newest_time });
                Strand {
                    points: &self.table,
                    // With no lead, the head stands in for the newest point.
                    rows: piece.rows.start..piece.rows.end - usize::from(lead == 0.0),
                    lead: if lead == 0.0 { piece.lead } else { lead },
                    now: now.since(self.epoch).ticks(),
                    is_blade: piece.newest.is_blade(),
                    head: mark.position.into(),
                    head_span: mark.span(),
                    head_age: now.since(moved_at).ticks(),
                    head_distance: piece.newest_distance + step,
                }
            },
        )
    }
}

impl Piece {
    /// The index of the newest point. It reaches 1 by the time that another is stored, so no index ever jumps.
    #[inline]
    fn lead_of(&self, step_to_head: f32, now: Stamp, shape: &Shape) -> f32 {
        match step_to_head {
            0.0 => 0.0,
            distance => now.since(self.newest_time).ticks().min(distance / shape.min_distance.abs()).min(1.0),
        }
    }
}
