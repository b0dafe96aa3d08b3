//! A network's file. `docs/network.md` describes the bytes.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
    sync::{Arc, LazyLock},
};

use super::{
    buckets::{OUTPUT_BUCKETS, SIZES, STAGES},
    motifs::{MOTIFS, WITHOUT_STRUCTURE},
    network::{Layers, MOTIF_FINE_BITS, MOTIF_WEIGHTS, Network, Overflow, Width},
};
use crate::{
    eval::{OutcomeModel, Tapered},
    files::FileError,
};

/// Then come the version and a line feed.
pub const MAGIC: &[u8] = b"Clockmate network ";
const VERSION: u32 = 5;
/// More than the widest network takes.
const MOST_BYTES: u64 = 9 << 20;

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
    #[error("a network of format version {0}; this program reads versions up to {VERSION}")]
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
            File::open(path)?.take(MOST_BYTES).read_to_end(&mut bytes)?;
            Network::decode(&bytes)
        };
        read().map_err(|fault| FileError::new(path, fault))
    }

    pub fn encode(&self) -> Vec<u8> {
        let (layers, OutcomeModel { margin, spread }) = (self.layers(), self.outcomes);
        let head =
            [layers.width.get() as i32].into_iter().chain(margin.parts()).chain(spread.parts());
        let mut bytes = [MAGIC, format!("{VERSION}\n").as_bytes()].concat();
        bytes.extend(head.chain(layers.output_biases).flat_map(i32::to_le_bytes));
        let weights = [layers.input, layers.output, layers.motifs].concat();
        bytes.extend(weights.into_iter().flat_map(i16::to_le_bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    fn decode(bytes: &[u8]) -> Result<Network, NetworkFault> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(NetworkFault::Foreign)?;
        let line_end = rest.iter().position(|&byte| byte == b'\n').ok_or(NetworkFault::Checksum)?;
        let version = String::from_utf8_lossy(&rest[..line_end]).parse();
        let (motifs, outputs, missing_bits) = match version.map_err(|_| NetworkFault::Checksum)? {
            1 => (0, SIZES, 0),
            2 => (WITHOUT_STRUCTURE, SIZES, MOTIF_FINE_BITS),
            3 => (MOTIFS, SIZES, MOTIF_FINE_BITS),
            4 => (MOTIFS, SIZES, 0),
            VERSION => (STAGES * MOTIFS, OUTPUT_BUCKETS, 0),
            other => return Err(NetworkFault::Version(other)),
        };
        let (body, &checksum) =
            rest[line_end + 1..].split_last_chunk().ok_or(NetworkFault::Checksum)?;
        if crc32fast::hash(&bytes[..bytes.len() - 4]) != u32::from_le_bytes(checksum) {
            return Err(NetworkFault::Checksum);
        }
        let (mut layers, outcomes) = unpack(body, motifs, outputs).ok_or(NetworkFault::Shape)?;
        for weight in &mut layers.motifs {
            *weight = weight.checked_mul(1 << missing_bits).ok_or(Overflow)?;
        }
        Ok(Network::new(&layers, outcomes)?)
    }
}

/// The file has the weights of so many `motifs` and output `buckets`. Where it has but one
/// stage or lead, that serves for all.
fn unpack(body: &[u8], motifs: usize, buckets: usize) -> Option<(Layers, OutcomeModel)> {
    const HEAD: usize = 5 + SIZES;
    let (head, weights) = body.split_first_chunk::<{ 4 * HEAD }>()?;
    let head: [i32; HEAD] = std::array::from_fn(|at| i32::from_le_bytes(head.as_chunks().0[at]));
    let [width, a, b, c, d, output_biases @ ..] = head;
    let width = Width::new(width.try_into().ok()?).ok()?;
    let ([inputs, _], outputs) = (width.weights(), buckets * 2 * width.get());
    let motif_weights = MOTIF_WEIGHTS / (STAGES * MOTIFS) * motifs;
    let is_sound = weights.len() == 2 * (inputs + outputs + motif_weights)
        && [a, b, c, d].iter().all(|number| OutcomeModel::RANGE.contains(number));
    is_sound.then(|| {
        let mut input: Vec<_> =
            weights.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
        let (mut motifs, output) = (input.split_off(inputs + outputs), input.split_off(inputs));
        motifs.resize(motif_weights.max(MOTIF_WEIGHTS / STAGES), 0);
        let motifs = motifs.repeat(MOTIF_WEIGHTS / motifs.len());
        let output = output.repeat(OUTPUT_BUCKETS / buckets);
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
        std::fs::write(&file, network.encode()).unwrap();
        assert!(Network::read(file.path()).unwrap().layers() == layers);
    }
}
