fn main() -> std::process::ExitCode {
    clockmate::run()
}
