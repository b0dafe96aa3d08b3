//! `clockmate serve`.

use std::{
    io::{self, IsTerminal, Write},
    net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener},
};

use anyhow::{Context, Result};
use clockmate_tables::Rule;
use serde_json::json;

use super::{Shared, means::Means, print_json, tell};
use crate::web::{self, Stock};

#[derive(clap::Args)]
pub struct Arguments {
    /// The port; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 8050)]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets in everyone who can reach this computer
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// Do not open a browser; none is opened unless this runs in a terminal
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    means: Means,
}

pub fn run(arguments: &Arguments, shared: &Shared) -> Result<()> {
    let (library, plain) = (arguments.means.library(shared)?, shared.open_tables(Rule::None)?);
    let wanted = SocketAddr::new(arguments.host, arguments.port);
    let listener = TcpListener::bind(wanted)
        .with_context(|| format!("cannot listen on {wanted} (--port and --host choose another)"))?;
    let mut address = listener.local_addr()?;
    if !address.ip().is_loopback() {
        tell(format_args!("Anyone who can reach {address} can use the explorer"));
    }
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let url = format!("http://{address}/");
    if shared.json {
        print_json(&mut io::stdout(), &json!({ "url": url }))?;
    } else {
        writeln!(io::stdout(), "The explorer is at {url} (Ctrl-C stops it)")?;
    }
    if !arguments.no_open && !shared.json && io::stdout().is_terminal() {
        // Without a browser the address above still serves.
        let _ = open::that_detached(&url);
    }
    let (means, folders) = (arguments.means.clone(), shared.clone());
    let stock = Stock {
        library,
        plain,
        memory: means.memory(),
        folder: shared.folders().first().cloned(),
        reopen: Box::new(move || means.library(&folders).map_err(|error| format!("{error:#}"))),
    };
    Ok(web::serve(listener, stock)?)
}
