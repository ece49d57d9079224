//! A caller's tasks, a page at a time.

use super::agent::ProjectAgent;
use super::view::STATES;
use crate::conversation::Millis;
use crate::store::TaskFilter;
use crate::wire::a2a::{RpcError, TaskPage, TaskQuery, TaskState};

const USUAL_PAGE: usize = 50;
const LARGEST_PAGE: usize = 100;

impl ProjectAgent {
    /// The task that changed last comes first.
    pub async fn list(&self, query: TaskQuery) -> Result<TaskPage, RpcError> {
        let size = query.page_size.unwrap_or(USUAL_PAGE);
        if !(1..=LARGEST_PAGE).contains(&size) {
            return Err(RpcError::invalid_params(format!("`pageSize` must be from 1 to {LARGEST_PAGE}")));
        }
        let below = query.page_token.as_deref().map(position).transpose()?;
        let mut page = TaskPage { size, ..TaskPage::default() };
        let Some(filter) = self.filter(&query)? else { return Ok(page) };
        let (rows, total) = self.runtime.store().tasks(&filter, below, size as i64 + 1).await?;
        page.total = total;
        page.next_token = (rows.len() > size).then(|| format!("{}.{}", rows[size - 1].at, rows[size - 1].id));
        for row in rows.iter().take(size) {
            let mut task = self.read(row).await?.with_history_length(query.history_length);
            task.artifacts.retain(|_| query.include_artifacts);
            page.tasks.push(task);
        }
        Ok(page)
    }

    /// `None` for a state that no task of ours is ever in.
    fn filter(&self, query: &TaskQuery) -> Result<Option<TaskFilter>, RpcError> {
        let conversations = match &query.context_id {
            Some(context) => self.namespace.conversation(context).map(|id| (id.clone(), id))?,
            None if self.caller.authenticated => self.namespace.bounds(),
            None => return Err(RpcError::invalid_params("a caller with no token must name a `contextId`")),
        };
        let since = query.status_timestamp_after.as_deref().map(str::parse::<jiff::Timestamp>).transpose();
        let since =
            since.map_err(|_| RpcError::invalid_params("`statusTimestampAfter` is not an RFC 3339 time"))?;
        let stage = STATES.iter().find(|(_, state)| *state == query.status).map(|(stage, _)| *stage);
        let filter =
            TaskFilter { conversations, stage, since: since.map_or(0, |since| since.as_millisecond()) };
        Ok((stage.is_some() || query.status == TaskState::Unknown).then_some(filter))
    }
}

fn position(token: &str) -> Result<(Millis, &str), RpcError> {
    let parts = token.split_once('.').filter(|_| !token.contains(char::is_control));
    let position = parts.and_then(|(at, id)| Some((at.parse().ok()?, id)));
    position.ok_or_else(|| RpcError::invalid_params("`pageToken` is not one that this agent gave"))
}
