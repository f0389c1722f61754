import type { VNode } from "preact";
import logo from "../logo.svg";
import { Problem } from "../parts/basics.tsx";

export function SignIn({ reason }: { readonly reason?: string }): VNode {
  return (
    <main class="sign-in">
      <img src={logo} alt="" width={56} height={56} />
      <h1>Sign in to Coffer</h1>
      <Problem message={reason} />
      <p>Run this where the gateway runs, and open the link that it prints.</p>
      <pre>coffer console</pre>
      <p class="muted">A link signs in one browser, once.</p>
    </main>
  );
}
