//! Decodes the defmt log on standard input, given the path of the firmware that wrote it.

use std::error::Error;
use std::io::Read;

use defmt_decoder::{DecodeError, Table};

fn main() -> Result<(), Box<dyn Error>> {
    let firmware = std::fs::read(std::env::args_os().nth(1).ok_or("give the firmware's path")?)?;
    let table = Table::parse(&firmware)?.ok_or("the firmware has no defmt table")?;
    let mut log = Vec::new();
    std::io::stdin().read_to_end(&mut log)?;
    let mut decoder = table.new_stream_decoder();
    decoder.received(&log);
    loop {
        match decoder.decode() {
            Ok(frame) => println!("{}", frame.display(false)),
            Err(DecodeError::UnexpectedEof) => return Ok(()),
            Err(error) => return Err(error.into()),
        }
    }
}
