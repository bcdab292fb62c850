// The page's only script, and only in the gateway's tab.

// The frame's name outlasts a navigation, so the next page starts in the right theme.
document.documentElement.dataset.theme = window.name;
addEventListener("message", ({ source, data }) => {
  if (source !== parent || data?.type !== "openclaw:widget-theme") return;
  window.name = data.mode;
  document.documentElement.dataset.theme = data.mode;
});

// The sandbox blocks forms, but not navigation. Enter in a field clicks its form's button too.
addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button?.form) return;
  event.preventDefault();
  location.href = `?${new URLSearchParams(new FormData(button.form, button))}`;
});
