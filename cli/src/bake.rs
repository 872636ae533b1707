//! `jostle bake`.

use std::path::PathBuf;

use anyhow::Result;
use jostle_bake::write_whole;

use crate::info::describe;
use crate::report::Report;
use crate::source::Input;

#[derive(clap::Args)]
pub struct Bake {
    #[command(flatten)]
    input: Input,
    /// Where to write the blob. It is written whole, or not at all.
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

impl Bake {
    pub fn run(self) -> Result<Report> {
        let blob = self.input.bake()?;
        write_whole(&self.output, &blob)?;
        Ok(describe(&blob))
    }
}
