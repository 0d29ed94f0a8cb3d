fn main() -> std::process::ExitCode {
    shieldwall::cli::main()
}
