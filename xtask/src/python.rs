//! Virtual environments, and the wheel.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::process::{Outcome, command, run, scratch};

pub struct Environment(PathBuf);

impl Environment {
    /// The environment in `folder`, which is made if need be.
    pub fn at(folder: &Path) -> Outcome<Self> {
        let environment = Self(folder.into());
        if !environment.program("python").exists() {
            run(command("python3", "-m venv").arg(folder))?;
        }
        Ok(environment)
    }

    /// The one that tasks share, with the tools for building, testing and timing.
    pub fn with_tools() -> Outcome<Self> {
        let tools = Self::at(&scratch()?.join("venv"))?;
        run(&mut tools
            .pip("-r crates/python/tests/requirements.txt -r xtask/bench/requirements.txt"))?;
        Ok(tools)
    }

    pub fn program(&self, name: &str) -> PathBuf {
        let folder = self.0.join(if cfg!(windows) { "Scripts" } else { "bin" });
        folder.join(name).with_extension(std::env::consts::EXE_EXTENSION)
    }

    pub fn python(&self, args: &str) -> Command {
        command(self.program("python"), args)
    }

    pub fn pip(&self, args: &str) -> Command {
        self.python(&format!("-m pip install --quiet --disable-pip-version-check {args}"))
    }

    /// Builds the wheel with a cargo profile.
    pub fn build_wheel(&self, profile: &str) -> Outcome<PathBuf> {
        let folder = scratch()?.join(format!("wheel-{profile}"));
        std::fs::remove_dir_all(&folder).ok();
        let args = format!(
            "build --locked --manifest-path crates/python/Cargo.toml --profile {profile} --out"
        );
        run(command(self.program("maturin"), &args).arg(&folder))?;
        Ok(std::fs::read_dir(folder)?.next().ok_or("maturin made no wheel")??.path())
    }

    /// Builds the wheel, and puts it in place of any earlier one.
    pub fn install_wheel(&self, profile: &str) -> Outcome {
        run(self.pip("--force-reinstall --no-deps").arg(self.build_wheel(profile)?))
    }
}
