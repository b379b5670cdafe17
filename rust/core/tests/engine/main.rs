//! The engine through its public interface. `make test` runs this with and without vector
//! instructions.

mod conformance;
mod inference;
mod layers;
mod play;
mod properties;
mod revisions;
mod rules;
mod streams;
mod tuned;

/// Seeded, so that a failure repeats on every machine.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        failure_persistence: None,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..Default::default()
    }
}
