//! A database that freezes, fails over, is pooled or gives baton few rights.

use std::os::unix::fs::PermissionsExt;

use crate::support::database::Database;
use crate::support::http::{refused, status};
use crate::support::payments::Payments;

#[tokio::test]
async fn the_state_folder_is_for_its_owner_alone_and_git_ignores_it() {
    let mut baton = Payments::start().await.project().start().await;
    baton.say("u", "/ping").await;
    let dir = baton.setup.dir().join(".baton");
    let mode = |name: &str| dir.join(name).metadata().unwrap().permissions().mode() & 0o777;
    let files = ["baton.db", "baton.db-wal", "baton.db-shm", "token"];
    assert_eq!((mode(""), files.map(mode)), (0o700, [0o600; 4]));
    assert_eq!(std::fs::read_to_string(dir.join(".gitignore")).unwrap(), "*\n");

    // As an earlier release left them.
    baton.kill();
    files
        .iter()
        .for_each(|name| std::fs::set_permissions(dir.join(name), PermissionsExt::from_mode(0o644)).unwrap());
    baton.restart().await;
    assert_eq!(files.map(mode), [0o600; 4]);
}

#[tokio::test]
async fn a_store_that_can_be_read_and_not_written_is_not_ready() {
    use sqlx::Connection;

    let database = Database::sqlite().await;
    let baton = database.keeps(Payments::start().await.project()).start().await;
    assert_eq!(status(baton.get("/readyz")).await, 200);
    let mut other = sqlx::SqliteConnection::connect(&database.url).await.unwrap();
    sqlx::raw_sql("BEGIN IMMEDIATE").execute(&mut other).await.unwrap();
    refused(baton.get("/readyz"), 503, "unavailable").await;
    assert!(baton.messages("u").await.is_empty());
    other.close().await.unwrap();
    assert_eq!(status(baton.get("/readyz")).await, 200);
}

/// Run by .ci/suites/postgres.sh.
mod postgres {
    use std::process::Stdio;
    use std::sync::Arc;

    use parking_lot::Mutex;
    use serde_json::json;
    use tokio::net::{TcpListener, TcpStream};
    use tokio_util::sync::CancellationToken;

    use super::*;
    use crate::support::baton::WEBHOOK;
    use crate::support::{Baton, eventually};

    /// A way to the database, on which connections can be made to fall silent for good.
    struct Network {
        url: String,
        /// Cancelled while new connections are silent too.
        link: Arc<Mutex<CancellationToken>>,
    }

    impl Network {
        async fn to(database: &Database) -> Self {
            let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
            let mut url = url::Url::parse(&database.url).unwrap();
            let port = url.port().unwrap();
            url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
            let link = Arc::<Mutex<CancellationToken>>::default();
            let current = Arc::clone(&link);
            tokio::spawn(async move {
                while let Ok((mut client, _)) = listener.accept().await {
                    let link = current.lock().clone();
                    tokio::spawn(async move {
                        let mut server = TcpStream::connect(("127.0.0.1", port)).await.unwrap();
                        let relay = tokio::io::copy_bidirectional(&mut client, &mut server);
                        if link.run_until_cancelled(relay).await.is_none() {
                            std::future::pending::<()>().await;
                        }
                    });
                }
            });
            Self { url: url.into(), link }
        }
    }

    fn ping(baton: &Baton, sender: &str) -> reqwest::RequestBuilder {
        baton.post(WEBHOOK, &json!({"sender": sender, "message": "/ping"}))
    }

    async fn until_it_serves(baton: &Baton) {
        eventually("a turn", async || (status(ping(baton, "after")).await == 200).then_some(())).await;
        assert_eq!(status(baton.get("/readyz")).await, 200);
    }

    #[tokio::test]
    #[ignore = "needs PostgreSQL"]
    async fn a_silent_server_gives_503s_and_its_connections_are_given_up() {
        let network = Network::to(&Database::postgres().await).await;
        let baton = Payments::start().await.project().env("BATON_STORE", &network.url).start().await;
        futures::future::join_all((0..30).map(|user| status(ping(&baton, &user.to_string())))).await;
        network.link.lock().cancel();
        let turns = futures::future::join_all((0..30).map(|user| status(ping(&baton, &user.to_string()))));
        let answers = tokio::join!(turns, status(baton.get("/readyz")), status(baton.get("/metrics")));
        assert_eq!(answers, (vec![503; 30], 503, 200));

        *network.link.lock() = CancellationToken::new();
        until_it_serves(&baton).await;
    }

    #[tokio::test]
    #[ignore = "needs PostgreSQL"]
    async fn writes_resume_after_a_failover_has_left_the_pool_on_a_reader() {
        let database = Database::postgres().await;
        let baton = database.keeps(Payments::start().await.project()).start().await;
        let name = database.url.rsplit('/').next().unwrap();
        let end_others = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                          WHERE datname = current_database() AND pid <> pg_backend_pid()";
        database.execute(&format!("ALTER DATABASE {name} SET default_transaction_read_only = on")).await;
        database.execute(end_others).await;
        let is_on_a_reader =
            async || status(ping(&baton, "u")).await == 503 && baton.log().contains("read-only");
        eventually("a connection that only reads", async || is_on_a_reader().await.then_some(())).await;
        assert_eq!(status(baton.get("/readyz")).await, 503);

        let reset =
            format!("BEGIN READ WRITE; ALTER DATABASE {name} RESET default_transaction_read_only; COMMIT");
        // Reads fill the pool with such connections, and it outlives its shortest life.
        futures::future::join_all((0..30).map(|_| baton.tracker("u"))).await;
        database.execute(&reset).await;
        tokio::time::sleep(std::time::Duration::from_secs(1)).await;
        for _ in 0..30 {
            assert_eq!(status(ping(&baton, "u")).await, 200);
        }
    }

    #[tokio::test]
    #[ignore = "needs PostgreSQL"]
    async fn a_role_that_cannot_create_tables_serves_once_they_are_there() {
        let (database, setup) = (Database::postgres().await, Payments::start().await.project());
        let role = format!("app_{}", uuid::Uuid::new_v4().simple());
        database.execute(&format!("CREATE ROLE {role} LOGIN PASSWORD 'a/b@c:%'")).await;
        let mut url = url::Url::parse(&database.url).unwrap();
        url.set_username(&role).and(url.set_password(None)).unwrap();
        let limited = setup.clone().env("BATON_STORE", url.as_str()).env("PGPASSWORD", "a/b@c:%");
        let refusal = limited.output(&["run", "--port", "0"]).await.stderr;
        assert!(
            refusal.contains("takes a role that may") && refusal.contains("permission denied"),
            "{refusal}"
        );

        drop(database.keeps(setup).start().await);
        database
            .execute(&format!(
                "GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO {role}"
            ))
            .await;
        let baton = limited.start().await;
        until_it_serves(&baton).await;
        database.execute(&format!("REVOKE INSERT ON log FROM {role}")).await;
        assert_eq!(status(baton.get("/readyz")).await, 503);
    }

    /// A PgBouncer with these settings in front of the database, and the address of that.
    async fn pooled(database: &Database, settings: &str) -> (impl Sized + use<>, String) {
        let mut url = url::Url::parse(&database.url).unwrap();
        let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let (name, behind, password) = (&url.path()[1..], url.port().unwrap(), url.password().unwrap());
        let config = tempfile::NamedTempFile::new().unwrap();
        let text = format!(
            "[databases]\n{name} = host=127.0.0.1 port={behind} user=baton password={password}\n[pgbouncer]\n\
             listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n{settings}\n"
        );
        std::fs::write(&config, text).unwrap();
        let mut command = tokio::process::Command::new(std::env::var("BATON_TEST_PGBOUNCER").unwrap());
        // It refuses to run as root.
        if std::os::unix::fs::MetadataExt::uid(&config.as_file().metadata().unwrap()) == 0 {
            command.args(["--user", "nobody"]);
        }
        let child = command.arg(config.path()).stderr(Stdio::null()).kill_on_drop(true).spawn().unwrap();
        eventually("PgBouncer", async || TcpStream::connect(("127.0.0.1", port)).await.ok()).await;
        url.set_port(Some(port)).unwrap();
        ((child, config), url.into())
    }

    #[tokio::test]
    #[ignore = "needs PostgreSQL and PgBouncer"]
    async fn pgbouncer_works_in_session_mode_and_is_refused_in_transaction_mode() {
        let (database, setup) = (Database::postgres().await, Payments::start().await.project());
        let (_pooler, url) = pooled(&database, "pool_mode = session").await;
        until_it_serves(&setup.clone().env("BATON_STORE", &url).start().await).await;
        for order in ["server_round_robin = 0", "server_round_robin = 1"] {
            let (_pooler, url) = pooled(&database, &format!("pool_mode = transaction\n{order}")).await;
            let refusal = setup.output(&["run", "--port", "0", "--store", &url]).await.stderr;
            assert!(refusal.contains("pool_mode = session"), "{refusal}");
        }
    }
}
