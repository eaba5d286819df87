/**
 * `cargo xtask` sets `CHROMIUM`. The flags keep the browser from calling home.
 * @type {import("@playwright/test").LaunchOptions}
 */
export const launchOptions = {
  executablePath: process.env.CHROMIUM,
  args: ["--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update"],
};
