//! Output that appears whole or not at all.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use noisy_newton_tables::TableError;
use tempfile::TempPath;

/// Files that are written beside their destinations, and renamed into place together.
///
/// Dropping it without [`commit`](Self::commit) leaves every earlier file as it was.
#[derive(Debug, Default)]
pub struct Staging {
    files: Vec<(TempPath, PathBuf)>,
}

impl Staging {
    /// Replaces one file.
    pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), TableError> {
        // A device or a pipe cannot be replaced, only written to.
        if path.metadata().is_ok_and(|target| !target.is_file() && !target.is_dir()) {
            return std::fs::write(path, bytes)
                .map_err(|error| TableError::new(path.display(), error));
        }
        let mut staging = Self::default();
        staging.add(path, bytes)?;
        staging.commit()
    }

    /// Writes `bytes` for `path`, making its folder if need be.
    pub fn add(&mut self, path: &Path, bytes: &[u8]) -> Result<(), TableError> {
        // Resolving a link replaces the file that it points to, and not the link.
        let path = path.canonicalize().unwrap_or_else(|_| path.into());
        let staged =
            write_beside(&path, bytes).map_err(|error| TableError::new(path.display(), error))?;
        self.files.push((staged, path));
        Ok(())
    }

    /// Moves every file into place.
    pub fn commit(self) -> Result<(), TableError> {
        (self.files.into_iter()).try_for_each(|(staged, path)| {
            staged.persist(&path).map_err(|error| TableError::new(path.display(), error.error))
        })
    }
}

fn write_beside(path: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    // Creating the file ourselves gives it the usual permissions, and not a temporary file's.
    let mut file =
        tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    file.write_all(bytes)?;
    Ok(file.into_temp_path())
}
