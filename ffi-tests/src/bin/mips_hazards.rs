//! Finds the two hazards of the PlayStation's MIPS I in linked code: `objdump -dz PROGRAM | mips_hazards`.
//!
//! - The instruction after a load still sees the register's old value.
//! - A multiply or divide within two instructions of `mflo` or `mfhi` spoils that one's result, if an
//!   interrupt comes between them.

use std::collections::BTreeMap;
use std::io::stdin;
use std::process::ExitCode;

#[derive(Clone, Copy)]
struct Instruction(u32);

impl Instruction {
    fn opcode(self) -> u32 {
        self.0 >> 26
    }

    /// The operation of an instruction whose opcode is zero.
    fn function(self) -> Option<u32> {
        (self.opcode() == 0).then_some(self.0 & 63)
    }

    /// The fields that are called `rs` and `rt`.
    fn registers(self) -> [u32; 2] {
        [self.0 >> 21 & 31, self.0 >> 16 & 31]
    }

    fn loads(self) -> Option<u32> {
        Some(self.registers()[1])
            .filter(|&register| matches!(self.opcode(), 32..=38) && register != 0)
    }

    /// `lwl` and `lwr` merge with a register too, but get the value that is being loaded.
    fn reads(self, register: u32) -> bool {
        let [is_first, is_second] = self.registers().map(|it| it == register);
        match (self.opcode(), self.function()) {
            (2 | 3 | 15, _) | (_, Some(12 | 13 | 16 | 18)) => false,
            (0 | 4 | 5 | 40..=46, _) => is_first || is_second,
            (16, _) => is_second,
            _ => is_first,
        }
    }

    fn reads_product(self) -> bool {
        matches!(self.function(), Some(16 | 18))
    }

    fn writes_product(self) -> bool {
        matches!(self.function(), Some(17 | 19 | 24..=27))
    }
}

/// Instructions by their addresses.
struct Code(BTreeMap<u32, Instruction>);

impl Code {
    fn read(listing: impl Iterator<Item = String>) -> Self {
        let parse = |line: String| {
            let (address, rest) = line.trim_start().split_once(":\t")?;
            let [address, word] =
                [address, rest.get(..8)?].map(|it| u32::from_str_radix(it, 16).ok());
            Some((address?, Instruction(word?)))
        };
        Self(listing.filter_map(parse).collect())
    }

    /// The addresses that may be run after one. It is `None` after a jump to a register, which may go anywhere.
    fn next(&self, address: u32) -> Option<Vec<u32>> {
        let Some(before) = self.0.get(&(address - 4)) else { return Some(vec![address + 4]) };
        let branch = address.wrapping_add_signed(4 * i32::from(before.0 as i16));
        match (before.opcode(), before.function()) {
            (_, Some(8 | 9)) => None,
            (2 | 3, _) => Some(vec![address & 0xf000_0000 | before.0 << 6 >> 4]),
            (4, _) if before.registers() == [0, 0] => Some(vec![branch]),
            (1 | 4..=7, _) => Some(vec![branch, address + 4]),
            _ => Some(vec![address + 4]),
        }
    }

    /// Whether something may hold for one of so many instructions after an address.
    fn is_followed(&self, address: u32, count: u32, holds: &impl Fn(Instruction) -> bool) -> bool {
        let is_met = |next: u32| {
            self.0.get(&next).is_some_and(|&it| holds(it))
                || self.is_followed(next, count - 1, holds)
        };
        count > 0 && self.next(address).is_none_or(|next| next.into_iter().any(is_met))
    }

    fn hazards(&self) -> impl Iterator<Item = String> {
        self.0.iter().filter_map(|(&address, instruction)| {
            if instruction
                .loads()
                .is_some_and(|register| self.is_followed(address, 1, &|it| it.reads(register)))
            {
                return Some(format!("{address:08x}: a load is read too soon"));
            }
            let is_spoiled = instruction.reads_product()
                && self.is_followed(address, 2, &Instruction::writes_product);
            is_spoiled.then(|| format!("{address:08x}: a product is overwritten too soon"))
        })
    }
}

fn main() -> ExitCode {
    let code = Code::read(stdin().lines().map_while(Result::ok));
    let count = code.hazards().inspect(|hazard| println!("{hazard}")).count();
    println!("{count} hazards in {} instructions", code.0.len());
    if count == 0 && !code.0.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

#[test]
fn each_kind_is_found_in_a_row_and_across_a_branch() {
    const NOP: u32 = 0;
    const LOAD_V0: u32 = 0x8c82_0000;
    const ADD_V0: u32 = 0x2443_0001;
    const MFLO: u32 = 0x0000_1012;
    const MULT: u32 = 0x0085_0018;
    const SKIP_ONE: u32 = 0x1000_0002;
    const RETURN: u32 = 0x03e0_0008;
    let count = |words: &[u32]| {
        let line = |(index, word)| format!("{:8x}:\t{word:08x} \tany", 0x100 + 4 * index);
        Code::read(words.iter().enumerate().map(line)).hazards().count()
    };
    let unsound: [&[u32]; 6] = [
        &[LOAD_V0, ADD_V0],
        &[SKIP_ONE, LOAD_V0, NOP, ADD_V0],
        &[RETURN, LOAD_V0],
        &[MFLO, MULT],
        &[MFLO, NOP, MULT],
        &[SKIP_ONE, MFLO, NOP, NOP, MULT],
    ];
    let sound: [&[u32]; 3] =
        [&[LOAD_V0, NOP, ADD_V0], &[SKIP_ONE, LOAD_V0, ADD_V0, NOP], &[MFLO, NOP, NOP, MULT]];
    assert_eq!((unsound.map(count), sound.map(count)), ([1; 6], [0; 3]));
}
