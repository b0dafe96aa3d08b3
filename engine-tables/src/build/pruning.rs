//! Builds that keep only some tables, and remove the others as soon as nothing needs them.

use std::{collections::BTreeSet, fs, path::PathBuf};

use super::{
    Builder, Plan, Progress,
    folder::{self, Standing, WORK_FOLDER},
};
use crate::{
    Error, Material, Result,
    format::{Info, table_path},
};

impl Builder {
    /// Like [`Builder::plan`], but of the tables that it builds only these stay, with those that
    /// their captures lead to. Where a promotion leads to a table that goes, the value of each
    /// position's best promotion is kept in a small file, so that every value stays exact.
    pub fn plan_pruned(&self, materials: &[Material]) -> Result<Plan> {
        materials.iter().try_for_each(|&material| self.rule.check_mate_lengths(material))?;
        let is_there = |table| table_path(&self.folder, table, self.rule).exists();
        let kept = with_captures(materials);
        let stays =
            |table: Material| kept.contains(&table) || is_there(table) && !self.is_marked(table);

        let mut own = self.plan_alone(&Vec::from_iter(kept.iter().copied()))?;
        for &table in &kept {
            let stands_alone = !Material::needed_for(&[table], stays).into_iter().all(stays);
            if stands_alone && !self.has_promotions(table)? {
                own.promotions.push(table);
            }
        }
        let unfinished: Vec<Material> = own.jobs().collect();
        let mut plan = self.plan(&unfinished)?;
        let leftovers =
            Material::needed_for(materials, is_there).into_iter().filter(|&table| is_there(table));
        let passing = plan.to_build.iter().map(|table| table.material).chain(leftovers);
        let to_remove = BTreeSet::from_iter(passing.filter(|&table| !stays(table)));
        plan.finished =
            Vec::from_iter(BTreeSet::from_iter(plan.finished.into_iter().chain(own.finished)));
        Ok(Plan { promotions: own.promotions, to_remove: Vec::from_iter(to_remove), ..plan })
    }

    fn has_promotions(&self, table: Material) -> Result<bool> {
        for info in Info::of_promotions(table, self.rule) {
            if !matches!(folder::standing_of_promotions(&self.folder, info)?, Standing::Finished) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Notes that a table was built only on the way to others, for a build that is stopped and resumed.
    pub(super) fn mark(&self, table: Material) -> Result<()> {
        let stamp = self.stamp(table).unwrap_or_default();
        fs::write(self.marker(table), stamp).map_err(Error::io(self.marker(table)))
    }

    pub(super) fn unmark(&self, table: Material) -> Result<()> {
        let marker = self.marker(table);
        if marker.exists() { fs::remove_file(&marker).map_err(Error::io(&marker)) } else { Ok(()) }
    }

    /// But for any that another build has made, or has asked for since.
    pub(super) fn remove_all(
        &self,
        tables: &[Material],
        report: &mut dyn FnMut(Progress),
    ) -> Result<()> {
        for &table in tables.iter().filter(|&&table| self.is_marked(table)) {
            let path = table_path(&self.folder, table, self.rule);
            fs::remove_file(&path).map_err(Error::io(&path))?;
            self.unmark(table)?;
            report(Progress::Removed(table));
        }
        Ok(())
    }

    fn is_marked(&self, table: Material) -> bool {
        fs::read_to_string(self.marker(table)).is_ok_and(|stamp| Some(stamp) == self.stamp(table))
    }

    fn marker(&self, table: Material) -> PathBuf {
        self.folder.join(WORK_FOLDER).join(self.rule.file_name(table) + ".passing")
    }

    /// Tells the file that was built from one that somebody has put in its place.
    fn stamp(&self, table: Material) -> Option<String> {
        let written =
            fs::metadata(table_path(&self.folder, table, self.rule)).ok()?.modified().ok()?;
        Some(format!("{written:?}"))
    }
}

/// These, and all that captures lead to, be it by a pawn that promotes.
fn with_captures(materials: &[Material]) -> BTreeSet<Material> {
    let (mut found, mut open) = (BTreeSet::new(), materials.to_vec());
    while let Some(table) = open.pop() {
        if found.insert(table) {
            let children = table.dependencies();
            let promoted = children.iter().filter(|child| child.men() == table.men());
            let near =
                promoted.flat_map(|child| child.dependencies()).chain(children.iter().copied());
            open.extend(near.filter(|child| child.men() < table.men()));
        }
    }
    found
}
