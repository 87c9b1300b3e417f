//! The `backtrack` program.

fn main() -> std::process::ExitCode {
    backtrack::cli::main()
}
