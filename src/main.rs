fn main() -> std::process::ExitCode {
    shieldwall::internal::main()
}
