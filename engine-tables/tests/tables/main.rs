//! The library from outside. One program, so that the tables are built once.

#![expect(clippy::unwrap_used, reason = "helpers of tests")]

mod building;
mod damage;
mod exactness;
mod kinds;
mod on_demand;
mod probing;
mod pruning;
mod reference;
mod released;
mod resuming;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use clockmate_tables::{Builder, Material, Tablebase};
use shakmaty::{CastlingMode, Chess, Color, Position, Setup, Square, fen::Fen};

/// A folder with every table to four men.
static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    // Named for this very program, so that it never holds an older generator's work.
    let built = fs::metadata(std::env::current_exe().unwrap()).unwrap().modified().unwrap();
    let name = built.duration_since(std::time::UNIX_EPOCH).unwrap().as_nanos().to_string();
    let parent = Path::new(env!("CARGO_TARGET_TMPDIR")).join("four-men");
    for old in
        fs::read_dir(&parent).into_iter().flatten().flatten().filter(|old| old.file_name() != *name)
    {
        let _ = fs::remove_dir_all(old.path());
    }
    let folder = parent.join(name);
    Builder::new(&folder).build(&Material::up_to(4), |_| {}).unwrap();
    folder
});

static TABLES: LazyLock<Tablebase> = LazyLock::new(|| open(&FOLDER));

fn open(folder: &Path) -> Tablebase {
    let mut tables = Tablebase::new();
    tables.add_folder(folder).unwrap();
    tables
}

fn material(name: &str) -> Material {
    name.parse().unwrap()
}

fn file(folder: &Path, name: impl std::fmt::Display) -> PathBuf {
    folder.join(format!("{name}.dtm50"))
}

/// A folder of its own with copies of a table and all it depends on.
fn copy_of(name: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for material in material(name).with_dependencies() {
        fs::copy(file(&FOLDER, material), file(folder.path(), material)).unwrap();
    }
    folder
}

fn position(fen: &str) -> Chess {
    fen.parse::<Fen>().unwrap().into_position(CastlingMode::Standard).unwrap()
}

fn random_position(material: Material, random: &mut fastrand::Rng) -> Chess {
    loop {
        let mut setup = Setup { turn: Color::from_white(random.bool()), ..Setup::empty() };
        material
            .pieces()
            .for_each(|piece| setup.board.set_piece_at(Square::ALL[random.usize(..64)], piece));
        if let Some(position) =
            reference::legal(setup).filter(|p| p.board().occupied().count() == material.men())
        {
            return position;
        }
    }
}
