//! Work on other threads.

use std::sync::mpsc::channel;
use std::time::Duration;

use sandtable::app::jobs::Job;

#[test]
fn a_panic_becomes_a_problem() {
    let job = Job::<()>::compute(|| panic!("on purpose"));
    assert!(job.wait().unwrap_err().to_string().contains("on purpose"));
}

#[test]
fn a_long_job_holds_up_neither_a_computation_nor_a_write() {
    let (release, released) = channel();
    let long = Job::compute(move || released.recv_timeout(Duration::from_secs(60)).is_ok());

    assert_eq!(Job::compute(|| 1).wait().unwrap(), 1);
    assert_eq!(Job::io(|| 2).wait().unwrap(), 2);

    release.send(()).unwrap();
    assert!(long.wait().unwrap());
}
