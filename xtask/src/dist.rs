//! Installs the product in each way that users can, and tries it outside the checkout.

use std::path::Path;
use std::process::Command;

use crate::process::{Outcome, cargo, command, output, root, run};
use crate::python::Environment;

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn dist() -> Outcome {
    let outside = tempfile::tempdir()?;
    let place = |name: &str| outside.path().join(name);

    let url = format!("file://{}", root().canonicalize()?.display());
    // In one target folder, cargo takes the checkout's crates and the commit's for each other.
    let forget = || run(&mut cargo("clean --quiet --release --workspace"));
    forget()?;
    let installed = run(install(&place("git")).args(["--locked", "--git", &url, "noisy-newton"]));
    forget().and(installed)?;
    let from_git = try_out(&place("git/bin/noisy-newton"))?;

    run(&mut install_packages(&place("crates"))?)?;
    let from_packages = try_out(&place("crates/bin/noisy-newton"))?;

    let clean = Environment::at(&place("venv"))?;
    run(clean.pip("").arg(Environment::with_tools()?.build_wheel("release")?))?;
    let from_wheel = try_out(&clean.program("noisy-newton"))?;
    let readme = std::fs::read_to_string(root().join("README.md"))?;
    let example = readme.split("```").find_map(|block| block.strip_prefix("python"));
    let example =
        format!("{}print(*ranking['aic'], sep='\\n')", example.ok_or("the README has no Python")?);
    let from_python = output(clean.python("-c").arg(example).current_dir(outside.path()))?;
    let from_python = from_python.lines().map(str::parse).collect::<Result<Vec<f64>, _>>()?;

    if [from_packages, from_wheel, from_python].iter().any(|aics| *aics != from_git) {
        return Err("the installations give different AICs".into());
    }
    println!("The last commit by git, the packaged crates and the wheel all work, and agree.");
    Ok(())
}

/// The workspace's target folder spares building most dependencies again.
fn install(into: &Path) -> Command {
    let mut install = cargo("install --target-dir");
    install.arg(root().join("target")).arg("--root").arg(into);
    install
}

/// Unpacks every crate, and lets the copies stand in for the registry's.
fn install_packages(into: &Path) -> Outcome<Command> {
    let packages = root().join("target/package");
    std::fs::remove_dir_all(&packages).ok();
    run(&mut cargo(
        "package --workspace --exclude xtask --exclude noisy-newton-python --locked --no-verify --allow-dirty",
    ))?;
    std::fs::create_dir_all(into)?;
    let mut patches = String::from("[patch.crates-io]\n");
    for archive in std::fs::read_dir(packages)? {
        let archive = archive?;
        let file = archive.file_name().display().to_string();
        let Some(name) = file.strip_suffix(&format!("-{VERSION}.crate")) else { continue };
        run(command("tar", "-xzf").arg(archive.path()).current_dir(into))?;
        if name != "noisy-newton" {
            patches += &format!(
                "{name} = {{ path = '{}' }}\n",
                into.join(format!("{name}-{VERSION}")).display()
            );
        }
    }
    std::fs::write(into.join("patches.toml"), patches)?;
    let mut install = install(into);
    install
        .arg("--config")
        .arg(into.join("patches.toml"))
        .arg("--path")
        .arg(into.join(format!("noisy-newton-{VERSION}")));
    Ok(install)
}

/// Reproduces the papers and compares the models in an empty folder, and returns the AICs.
fn try_out(program: &Path) -> Outcome<Vec<f64>> {
    let empty = tempfile::tempdir()?;
    let noisy_newton = |args| output(command(program, args).current_dir(&empty));
    noisy_newton("reproduce --out paper")?;
    std::fs::metadata(empty.path().join("paper/figures/index.html"))?;
    noisy_newton("simulate sanborn-2013/mass-2 --out trials.csv")?;
    let ranking = noisy_newton("compare trials.csv")?;
    ranking
        .lines()
        .skip(1)
        .map(|row| Ok(row.split(',').nth(4).unwrap_or_default().parse()?))
        .collect()
}
