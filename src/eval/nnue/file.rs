//! A network's file. `docs/network.md` describes the bytes.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
    sync::{Arc, LazyLock},
};

use super::{
    buckets::SIZES,
    network::{Layers, MOTIF_WEIGHTS, Network, Overflow, Width},
};
use crate::{
    eval::{OutcomeModel, Tapered},
    files::FileError,
};

/// Then come the version and a line feed.
pub const MAGIC: &[u8] = b"Clockmate network ";
const VERSION: u32 = 6;
/// More than the widest network takes.
const MOST_BYTES: usize = 12 << 20;

static BUILT_IN: LazyLock<Arc<Network>> = LazyLock::new(|| {
    let network = Network::decode(include_bytes!("clockmate.nnue"));
    Arc::new(network.expect("the tests load the built-in network"))
});

pub type NetworkError = FileError<NetworkFault>;

#[derive(Debug, thiserror::Error)]
pub enum NetworkFault {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("not a Clockmate network")]
    Foreign,
    #[error("a network of format version {0}; this program reads version {VERSION}")]
    Version(u32),
    #[error("the network is damaged or cut short: its checksum is wrong")]
    Checksum,
    #[error("the network is damaged: its header does not fit its content")]
    Shape,
    #[error("{0}")]
    Overflow(#[from] Overflow),
}

impl Network {
    pub fn built_in() -> &'static Arc<Network> {
        &BUILT_IN
    }

    pub fn read(path: &Path) -> Result<Network, NetworkError> {
        let read = || {
            // A pipe would keep the engine waiting.
            if !path.metadata()?.is_file() {
                return Err(NetworkFault::Foreign);
            }
            let mut bytes = Vec::new();
            File::open(path)?.take(MOST_BYTES as u64).read_to_end(&mut bytes)?;
            Network::decode(&bytes)
        };
        read().map_err(|fault| FileError::new(path, fault))
    }

    pub fn encode(&self) -> io::Result<Vec<u8>> {
        let (layers, OutcomeModel { margin, spread }) = (self.layers(), self.outcomes);
        let head =
            [layers.width.get() as i32].into_iter().chain(margin.parts()).chain(spread.parts());
        let mut body: Vec<_> =
            head.chain(layers.output_biases).flat_map(i32::to_le_bytes).collect();
        body.extend(layers.input.into_iter().chain(layers.output).flat_map(i16::to_le_bytes));
        body.extend(layers.motifs.into_iter().map(i8::cast_unsigned));
        let body = zstd::bulk::compress(&body, zstd::DEFAULT_COMPRESSION_LEVEL)?;
        let mut bytes = [MAGIC, format!("{VERSION}\n").as_bytes(), &body].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        Ok(bytes)
    }

    fn decode(bytes: &[u8]) -> Result<Network, NetworkFault> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(NetworkFault::Foreign)?;
        let line_end = rest.iter().position(|&byte| byte == b'\n').ok_or(NetworkFault::Checksum)?;
        let version = String::from_utf8_lossy(&rest[..line_end]).parse();
        match version.map_err(|_| NetworkFault::Checksum)? {
            VERSION => {}
            other => return Err(NetworkFault::Version(other)),
        }
        let (body, &checksum) =
            rest[line_end + 1..].split_last_chunk().ok_or(NetworkFault::Checksum)?;
        if crc32fast::hash(&bytes[..bytes.len() - 4]) != u32::from_le_bytes(checksum) {
            return Err(NetworkFault::Checksum);
        }
        let body = zstd::bulk::decompress(body, MOST_BYTES).map_err(|_| NetworkFault::Shape)?;
        let (layers, outcomes) = unpack(&body).ok_or(NetworkFault::Shape)?;
        Ok(Network::new(&layers, outcomes)?)
    }
}

fn unpack(body: &[u8]) -> Option<(Layers, OutcomeModel)> {
    const HEAD: usize = 5 + SIZES;
    let (head, weights) = body.split_first_chunk::<{ 4 * HEAD }>()?;
    let head: [i32; HEAD] = std::array::from_fn(|at| i32::from_le_bytes(head.as_chunks().0[at]));
    let [width, a, b, c, d, output_biases @ ..] = head;
    let width = Width::new(width.try_into().ok()?).ok()?;
    let [inputs, outputs] = width.weights();
    let (words, motifs) = weights.split_at_checked(2 * (inputs + outputs))?;
    let is_sound = motifs.len() == MOTIF_WEIGHTS
        && [a, b, c, d].iter().all(|number| OutcomeModel::RANGE.contains(number));
    is_sound.then(|| {
        let mut input: Vec<_> =
            words.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
        let (output, motifs) =
            (input.split_off(inputs), motifs.iter().copied().map(u8::cast_signed).collect());
        let outcomes = OutcomeModel { margin: Tapered::new(a, b), spread: Tapered::new(c, d) };
        (Layers { width, input, output, motifs, output_biases }, outcomes)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_widest_network_is_read_back_whole() {
        let width = Width::new(Width::MAX).unwrap();
        let [input, output] = width.weights().map(|count| vec![1; count]);
        let layers = Layers { width, input, output, ..Network::built_in().layers() };
        let network = Network::new(&layers, Network::built_in().outcomes).unwrap();
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, network.encode().unwrap()).unwrap();
        assert!(Network::read(file.path()).unwrap().layers() == layers);
    }
}
