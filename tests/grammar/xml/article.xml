<article><title>Use</title><section id="intro"><title>Start</title><para>See <xref linkend="use"/>.</para></section><section id="use"><title>Then</title><para>Run it.</para></section></article>
