//! The names of software, by what it is for.

use crate::matching::pattern::among;

/// Rivals, of which a project or a person settles on one.
const CATEGORIES: [(&str, &str); 12] = [
    ("database", "postgres postgresql mysql mariadb sqlite mongodb mongo dynamodb cassandra cockroachdb mssql"),
    ("language", "rust go golang python typescript javascript java kotlin swift ruby php c# c++ scala elixir"),
    ("frontend", "react vue svelte angular solid htmx"),
    ("framework", "django flask fastapi rails laravel express axum spring"),
    ("cloud", "aws azure gcp hetzner digitalocean heroku vercel netlify"),
    ("editor", "vim neovim nvim emacs vscode helix zed sublime intellij nano cursor"),
    ("shell", "bash zsh fish nushell powershell"),
    ("os", "linux windows macos ubuntu debian fedora arch nixos"),
    ("browser", "firefox chrome safari brave edge"),
    ("package manager", "npm pnpm yarn"),
    ("queue", "kafka rabbitmq sqs nats"),
    ("tracker", "jira linear trello asana"),
];

pub fn category(name: &str) -> Option<&'static str> {
    CATEGORIES.iter().find(|(_, members)| among(name, members)).map(|(category, _)| *category)
}

pub struct Tool {
    pub category: &'static str,
    /// In its one spelling.
    pub name: String,
}

pub fn tool(name: &str) -> Option<Tool> {
    Some(Tool { category: category(name)?, name: name.replace("postgresql", "postgres").replace("golang", "go") })
}
