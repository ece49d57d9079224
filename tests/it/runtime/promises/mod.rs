//! What docs/durability.md and docs/security.md promise of a store. Each test here is run on SQLite and on PostgreSQL.

mod effects;
mod privacy;
mod seen;
mod storage;
mod turns;
mod versions;

/// Makes a test of each promise, on the database that `Database::$store()` gives.
macro_rules! every_promise {
    ($store:ident $(, #[$attribute:meta])?) => {
        every_promise!(@each $store [$(#[$attribute])?]
            turns::a_killed_server_carries_on_at_the_same_question
            turns::a_flow_three_calls_deep_resumes_after_a_restart
            turns::concurrent_messages_from_one_sender_are_each_handled_once
            turns::a_message_sent_mid_turn_waits_its_turn
            turns::a_retried_message_gets_its_first_answer_and_runs_nothing
            turns::an_old_yes_cannot_confirm_the_next_transfer
            turns::a_reused_id_with_another_text_is_a_conflict
            turns::a_turn_finishes_after_its_client_hangs_up
            turns::a_message_between_turns_is_read_by_cursor_after_a_restart
            turns::a_slow_action_holds_up_no_other_conversation
            seen::a_yes_to_replaced_terms_pays_nobody_even_when_it_is_retried
            seen::a_yes_to_a_closed_read_back_confirms_nothing
            seen::a_messages_cursor_serves_as_well_as_its_turns
            seen::a_question_that_was_only_asked_again_is_still_open
            seen::a_cursor_from_too_long_ago_or_a_deleted_conversation_answers_nothing
            effects::a_call_cut_short_by_a_crash_is_never_resent
            effects::a_repeatable_call_is_sent_again_under_the_same_key
            effects::an_unknown_outcome_stays_listed_until_it_is_resolved
            effects::a_timeout_is_unknown_and_only_a_repeatable_call_is_retried
            effects::no_effect_starts_while_the_store_cannot_be_written
            effects::an_outcome_outlasts_a_short_outage_of_the_store
            effects::an_undo_that_a_crash_cut_short_is_listed_and_never_resent
            effects::a_conversation_with_a_call_in_doubt_is_erased_only_by_force
            versions::an_open_flow_finishes_on_its_own_version_and_the_next_starts_on_the_new
            versions::an_expired_session_is_undone_on_its_old_version_and_answered_on_the_new
            versions::a_question_between_flows_holds_nobody_on_an_old_version
            versions::an_old_version_gets_the_current_endpoints_and_is_stored_without_them
            versions::a_retired_version_ends_only_the_flows_that_have_changed
            versions::only_versions_that_nothing_has_used_are_swept
            versions::the_inspector_shows_a_turn_against_the_version_that_ran_it
            versions::a_store_that_a_later_release_has_added_to_still_opens
            privacy::a_sensitive_value_is_in_no_exit_and_then_in_no_row
            privacy::a_short_code_and_an_unpressed_button_are_in_no_exit_and_no_row
            privacy::an_undo_has_its_sensitive_values_until_it_has_run
            privacy::an_a2a_caller_gets_the_last_reply_whole_and_finds_it_masked_later
            privacy::a_message_is_masked_in_the_log_until_it_has_been_understood
            privacy::marking_a_slot_masks_what_it_already_holds
            storage::a_plain_turn_is_one_row_and_storage_grows_linearly
            storage::a_turn_reads_only_the_snapshot_and_a_short_tail
            storage::each_restart_adds_the_same_number_of_events
            storage::deleting_a_conversation_leaves_no_trace
            storage::retention_deletes_only_idle_conversations
            storage::retention_spares_an_unknown_outcome_and_outlasts_a_change_of_limits
            storage::a_session_expires_from_its_last_activity
            storage::a_session_that_never_expires_starts_once
            storage::data_from_a_newer_format_is_refused_and_left_alone
        );
    };
    (@each $store:ident $attributes:tt $($module:ident::$name:ident)*) => {
        $(every_promise!(@one $store $attributes $module $name);)*
    };
    (@one $store:ident [$($attributes:tt)*] $module:ident $name:ident) => {
        #[tokio::test]
        $($attributes)*
        async fn $name() {
            $crate::runtime::promises::$module::$name(&$crate::support::database::Database::$store().await).await;
        }
    };
}

mod sqlite {
    every_promise!(sqlite);
}

mod postgres {
    every_promise!(postgres, #[ignore = "needs PostgreSQL"]);
}
