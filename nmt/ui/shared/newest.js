// Streamlit imports a script anew for each run's data, and Chromium ends imports in any order.
export default function ({ data: [since, data], ...component }) {
  if (since < component.parentElement.since) return;
  component.parentElement.since = since;
  return render({ data, ...component });
}
