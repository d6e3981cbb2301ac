//! The `noisy-newton` command.

fn main() -> std::process::ExitCode {
    noisy_newton::run(std::env::args_os()).into()
}
