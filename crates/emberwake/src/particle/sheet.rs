//! Sprite sheets: a grid of whole cells, numbered from 0 along each row. A plain picture is a sheet of one.

use crate::{EmitterSettings, Error};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sheet {
    /// In pixels.
    pub corner: [u32; 2],
    pub cell_size: [u32; 2],
    pub columns: u32,
    /// How many entries a particle plays.
    pub length: u32,
    /// The cell of each entry. Empty when the entries are the cells themselves.
    pub frames: Vec<u32>,
    pub random: bool,
}

impl Sheet {
    pub fn new(settings: &EmitterSettings) -> Result<Self, Error> {
        let picture = settings.image.as_ref().map(|image| image.size());
        let side = |axis: usize, key: &str, given: Option<u32>| match (given, picture.map(|size| size[axis])) {
            (None, whole) => Ok((whole.unwrap_or(1), 1)),
            (Some(cell), Some(whole)) if cell <= whole => Ok((cell, whole / cell)),
            (Some(cell), Some(whole)) => {
                Err(Error::invalid(key, &f64::from(cell).into(), format!("at most the image's {whole} px")))
            }
            (Some(cell), None) => {
                Err(Error::invalid(key, &f64::from(cell).into(), "left out, since there is no image to divide"))
            }
        };
        let (width, columns) = side(0, "framewidth", settings.frame_width)?;
        let (height, rows) = side(1, "frameheight", settings.frame_height)?;

        let cells = columns * rows;
        let frames = settings.frames.clone().unwrap_or_default();
        if let Some(index) = frames.iter().position(|frame| *frame >= cells) {
            let expected = format!("a cell of the {columns} × {rows} sheet, from 0 to {}", cells - 1);
            return Err(Error::invalid(format!("frames[{index}]"), &f64::from(frames[index]).into(), expected));
        }
        let length = if frames.is_empty() { cells } else { frames.len() as u32 };
        let [left, top, ..] = settings.image.as_ref().map_or([0; 4], |image| image.region().map(u32::from));
        Ok(Self {
            corner: [left, top],
            cell_size: [width, height],
            columns,
            length,
            frames,
            random: settings.random_frame,
        })
    }

    #[inline]
    pub fn cell_of(&self, entry: u32) -> u32 {
        let entry = entry.min(self.length - 1);
        self.frames.get(entry as usize).copied().unwrap_or(entry)
    }

    /// Left, top, width and height, in the picture's pixels.
    #[inline]
    pub fn rectangle(&self, cell: u32) -> [u16; 4] {
        let [width, height] = self.cell_size;
        let (column, row) = if cell < self.columns { (cell, 0) } else { (cell % self.columns, cell / self.columns) };
        [self.corner[0] + column * width, self.corner[1] + row * height, width, height].map(|pixels| pixels as u16)
    }
}
