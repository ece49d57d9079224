use std::sync::mpsc;

use futures::future::join_all;
use futures::poll;

use super::*;

/// Lanes of one thread, in which a text's vector is its length. A text that starts with "hold" keeps its
/// thread until `gate` is dropped.
struct Stage {
    lanes: Lanes,
    batches: tokio::sync::mpsc::UnboundedReceiver<Vec<String>>,
    gate: mpsc::Sender<()>,
}

fn stage() -> Stage {
    let ((gate, held), (started, batches)) = (mpsc::channel(), tokio::sync::mpsc::unbounded_channel());
    let held = Mutex::new(held);
    let work = move |texts: &[String]| {
        _ = started.send(texts.to_vec());
        match texts[0].as_str() {
            "fail" => anyhow::bail!("the disk is gone"),
            "panic" => panic!("on purpose"),
            text if text.starts_with("hold") => _ = held.lock().recv(),
            _ => {}
        }
        Ok(texts.iter().map(|text| vec![text.len() as f32]).collect())
    };
    Stage { lanes: Lanes::new(Arc::new(work), 1), batches, gate }
}

#[tokio::test]
async fn a_short_message_waits_for_neither_long_ones_nor_bulk_work() {
    let Stage { lanes, mut batches, gate } = stage();
    let texts = vec!["hold ".repeat(40); 3];
    let mut bulk = Box::pin(lanes.bulk(&texts));
    let mut long = Box::pin(join_all(texts.iter().map(|text| lanes.message(text))));
    assert!(poll!(&mut bulk).is_pending() && poll!(&mut long).is_pending());
    assert!(batches.recv().await.is_some() && batches.recv().await.is_some());

    assert_eq!(lanes.message("hello").await.unwrap(), [5.0]);
    assert!(poll!(&mut bulk).is_pending() && poll!(&mut long).is_pending());
    drop(gate);
    assert_eq!(bulk.await.unwrap(), [[200.0]; 3]);
    assert!(long.await.iter().all(Result::is_ok));
}

#[tokio::test]
async fn bulk_work_goes_on_beside_messages_and_keeps_its_order() {
    let Stage { lanes, gate: _gate, .. } = stage();
    let mut held = Box::pin(lanes.message("hold"));
    assert!(poll!(&mut held).is_pending());
    let texts: Vec<_> = (0..40).map(|length| "a".repeat(length)).collect();
    assert_eq!(lanes.bulk(&texts).await.unwrap().concat(), Vec::from_iter((0..40).map(|it| it as f32)));
}

#[tokio::test]
async fn waiting_messages_go_in_bounded_batches_without_those_given_up() {
    let Stage { lanes, mut batches, gate } = stage();
    let mut held = Box::pin(lanes.message("hold"));
    assert!(poll!(&mut held).is_pending());
    assert_eq!(batches.recv().await.unwrap(), ["hold"]);
    assert!(poll!(Box::pin(lanes.message("given up"))).is_pending());
    let texts = [120, 110, 100, 90, 80].map(|length| "a".repeat(length));
    let mut waiting = Box::pin(join_all(texts.iter().map(|text| lanes.message(text))));
    assert!(poll!(&mut waiting).is_pending());

    drop(gate);
    let lengths: Vec<_> = waiting.await.into_iter().flat_map(Result::unwrap).collect();
    assert_eq!(lengths, [120.0, 110.0, 100.0, 90.0, 80.0]);
    assert_eq!(batches.recv().await.unwrap(), texts[..3]);
    assert_eq!(batches.recv().await.unwrap(), texts[3..]);
}

#[tokio::test]
async fn a_lane_outlives_a_failure() {
    let lanes = stage().lanes;
    assert_eq!(lanes.message("fail").await.unwrap_err().to_string(), "the disk is gone");
    assert!(lanes.message("panic").await.is_err());
    assert_eq!(lanes.message("hello").await.unwrap(), [5.0]);
}
