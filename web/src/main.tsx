import "./theme/tokens.css";
import "./theme/base.css";
import { render } from "preact";
import { keepDebugging } from "./debugger/state.ts";
import { fetchRest, followLanguage } from "./i18n/catalogue.ts";
import { App } from "./layout/app.tsx";
import { keepForOffline } from "./offline/update.tsx";
import { embed } from "./share/embed.ts";
import { restore } from "./state/restore.ts";
import { afterFirstPicture, keepRunning } from "./state/run.ts";
import { followTheme } from "./theme/theme.ts";
import { fetchTabs } from "./views/on-demand.ts";

followTheme();
keepRunning();
keepDebugging();
afterFirstPicture(() => {
  void fetchRest();
  void fetchTabs();
  if (!embed) keepForOffline();
});
followLanguage().then(() => {
  restore();
  render(<App />, document.body);
});
