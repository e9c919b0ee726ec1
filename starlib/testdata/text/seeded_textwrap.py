# Written by seed_text.py with seed 1.
import textwrap
textwrap.dedent('\n  \n\n  \n  ')
#> '\n\n\n\n'
textwrap.wrap('x1--comprimento--   deaçãox1 --x1ação', 11, initial_indent='* ', break_long_words=False)
#> ['* x1--', 'comprimento--', 'deaçãox1', '--x1ação']
textwrap.wrap('-- de    a\n-- x1', 7, replace_whitespace=False, expand_tabs=False, placeholder='…')
#> ['-- de', 'a\n-- x1']
textwrap.wrap('-.-. -', 8, break_long_words=False, drop_whitespace=False, replace_whitespace=False, fix_sentence_endings=True, placeholder=' ...')
#> ['-.-. -']
textwrap.wrap('-   -\nx1---\xa0\n-ação', 3, fix_sentence_endings=True)
#> ['-', '- x', '1--', '-\xa0 ', '-aç', 'ão']
textwrap.wrap('ação-', 6, break_on_hyphens=False, drop_whitespace=False, expand_tabs=False)
#> ['ação-']
textwrap.wrap('  -----\n açãoaçãocomprimento.dex1.-deação', 12, break_long_words=False, replace_whitespace=False, max_lines=1, placeholder=' ...')
#> ['  ----- ...']
textwrap.wrap('  -. -a -ação', 11, break_long_words=False, replace_whitespace=False, expand_tabs=False, max_lines=1)
#> ['  -. [...]']
textwrap.wrap('x1comprimento-.-comprimento\xa0--a--', 5, break_on_hyphens=False, replace_whitespace=False, expand_tabs=False, fix_sentence_endings=True, max_lines=1)
#> ['[...]']
textwrap.wrap('ação.x1\n --\n   ', 6, subsequent_indent='  ', break_on_hyphens=False, drop_whitespace=False, replace_whitespace=False, expand_tabs=False, fix_sentence_endings=True)
#> ['ação.x', '  1\n ', '  --', '  \n   ']
textwrap.wrap('x1  -', 12, initial_indent='* ', break_long_words=False, break_on_hyphens=False, placeholder=' ...')
#> ['* x1  -']
textwrap.wrap('\t --\ta\t x1.-       comprimento--', 12, break_long_words=False, break_on_hyphens=False, expand_tabs=False, fix_sentence_endings=True, max_lines=1)
#> ['  -- a [...]']
textwrap.wrap('---', 4, fix_sentence_endings=True)
#> ['---']
textwrap.wrap('\t adecomprimento   --   \xa0.', 14, break_on_hyphens=False, replace_whitespace=False, max_lines=1)
#> ['[...]']
textwrap.wrap('\xa0x1', 5, initial_indent='* ', break_long_words=False, drop_whitespace=False, replace_whitespace=False, expand_tabs=False, max_lines=1)
#> ValueError: placeholder too large for max width
textwrap.wrap('\n.  \n-', 16, break_long_words=False, expand_tabs=False, fix_sentence_endings=True)
#> [' .   -']
textwrap.wrap(' de\t', 11, initial_indent='* ', subsequent_indent='  ', drop_whitespace=False, fix_sentence_endings=True, max_lines=1, placeholder=' ...')
#> ['*  de     ']
textwrap.wrap(' dea', 8, subsequent_indent='  ', break_on_hyphens=False, replace_whitespace=False, max_lines=1)
#> [' dea']
textwrap.wrap('. comprimentox1', 11, break_long_words=False, break_on_hyphens=False, replace_whitespace=False, expand_tabs=False, placeholder='…')
#> ['.', 'comprimentox1']
textwrap.wrap('\taçãode\tde.- comprimento---\tx1de -', 15, max_lines=2, placeholder='…')
#> ['        açãode', 'de.-…']
textwrap.wrap('x1-deação ', 8, break_on_hyphens=False, max_lines=2, placeholder=' ...')
#> ['x1-deaçã', 'o']
textwrap.wrap(' -x1.ação--    \n   \xa0de\xa0--\xa0', 8, initial_indent='* ', drop_whitespace=False, replace_whitespace=False)
#> ['*  -x1.a', 'ção--', '    \n   ', '\xa0de\xa0--\xa0']
textwrap.wrap('\t a.--de ', 14, initial_indent='* ', expand_tabs=False, fix_sentence_endings=True)
#> ['*   a.--de']
textwrap.wrap('ade  \n  \t  comprimentoação.a\n\xa0-', 13, drop_whitespace=False, expand_tabs=False, max_lines=1)
#> ['ade [...]']
textwrap.wrap('x1comprimento - ', 15, break_long_words=False, expand_tabs=False, max_lines=1)
#> ['x1comprimento -']
textwrap.wrap('\tx1x1.comprimento.-\xa0a', 12, break_on_hyphens=False, max_lines=1)
#> ['[...]']
textwrap.wrap('\xa0açãode  \nax1  .  \n\ta.ação', 3, initial_indent='* ', subsequent_indent='  ', expand_tabs=False, max_lines=1)
#> ValueError: placeholder too large for max width
textwrap.dedent('\n  \t\n  ')
#> '\n\n'
textwrap.wrap('\xa0a\n-\xa0-- \n -', 12, subsequent_indent='  ', break_long_words=False, drop_whitespace=False, fix_sentence_endings=True)
#> ['\xa0a -\xa0--   -']
textwrap.dedent('\t  a\n\na')
#> '\t  a\n\na'
textwrap.dedent('  \n  a\n\na  a    a')
#> '\n  a\n\na  a    a'
textwrap.wrap('acomprimentoação\xa0.  -açãoação  ', 9, initial_indent='* ', break_long_words=False, drop_whitespace=False, replace_whitespace=False, fix_sentence_endings=True)
#> ['* acomprimentoação\xa0.', '  ', '-açãoação', '  ']
textwrap.wrap('dede-\xa0.--a---.', 10, initial_indent='* ')
#> ['* dede-\xa0.', '--a---.']
textwrap.wrap('--\xa0comprimento  \t-de\n--ação', 7, initial_indent='* ', break_long_words=False, break_on_hyphens=False, expand_tabs=False, max_lines=2)
#> ['* --\xa0comprimento', '[...]']
textwrap.wrap('x1\n-   ', 9, initial_indent='* ', drop_whitespace=False, expand_tabs=False, fix_sentence_endings=True, max_lines=1)
#> ['* x1 -   ']
textwrap.wrap('--  \t  x1. \t-\xa0\xa0 \n\xa0', 9, break_on_hyphens=False, replace_whitespace=False)
#> ['--', 'x1.   -\xa0\xa0']
textwrap.wrap('\tcomprimento- comprimento', 11, subsequent_indent='  ', break_long_words=False, max_lines=2)
#> ['comprimento-', '  [...]']
textwrap.dedent(' \n  \t\t\t\na')
#> '\n\na'
textwrap.wrap('--de', 14, break_long_words=False, drop_whitespace=False, fix_sentence_endings=True, max_lines=2)
#> ['--de']
textwrap.wrap('--- \tde---\xa0de\xa0\n- x1', 15, break_on_hyphens=False, replace_whitespace=False, placeholder='…')
#> ['---', 'de---\xa0de\xa0\n- x1']
textwrap.wrap('a a  de', 11, drop_whitespace=False)
#> ['a a  de']
textwrap.wrap('\n\xa0de--ação-\t\xa0\n---\xa0a -', 6, initial_indent='* ', break_on_hyphens=False, fix_sentence_endings=True, max_lines=2, placeholder='…')
#> ['*  \xa0de', '…']
textwrap.dedent('\ta  \n\t')
#> 'a  \n'
textwrap.dedent('\t\n  a\n      aaa\n  ')
#> '\na\n    aaa\n'
textwrap.wrap('\tação', 7, drop_whitespace=False, replace_whitespace=False, expand_tabs=False, max_lines=1)
#> ['\tação']
textwrap.wrap('\xa0açãoaçãoadea-\tcomprimento', 7, subsequent_indent='  ', break_long_words=False, replace_whitespace=False, expand_tabs=False, fix_sentence_endings=True)
#> ['\xa0açãoaçãoadea-', '  comprimento']
textwrap.wrap(' ', 8, subsequent_indent='  ', break_long_words=False, replace_whitespace=False, max_lines=2)
#> []
textwrap.wrap('de---', 16, subsequent_indent='  ', break_on_hyphens=False, drop_whitespace=False, replace_whitespace=False, expand_tabs=False)
#> ['de---']
textwrap.wrap('ação-\n-\xa0--   comprimento', 9, subsequent_indent='  ', break_long_words=False, expand_tabs=False, placeholder='…')
#> ['ação-', '  -\xa0--', '  comprimento']
textwrap.dedent(' a \t\n    ')
#> 'a \t\n'
textwrap.wrap('-', 4, initial_indent='* ', subsequent_indent='  ')
#> ['* -']
textwrap.wrap('\n ', 12, break_long_words=False, break_on_hyphens=False, drop_whitespace=False, replace_whitespace=False)
#> ['\n ']
textwrap.wrap('.ação .de . x1--ação', 15, initial_indent='* ', expand_tabs=False, fix_sentence_endings=True, placeholder=' ...')
#> ['* .ação .de .', 'x1--ação']
textwrap.wrap('  açãocomprimento  ', 14, break_on_hyphens=False, max_lines=2)
#> ['  açãocomprime', 'nto']
textwrap.wrap('ação\xa0---de-comprimento-----ação \t', 16, expand_tabs=False, placeholder=' ...')
#> ['ação\xa0---de-', 'comprimento-----', 'ação']
textwrap.wrap('.\xa0  ação\xa0-\xa0x1  ', 9, initial_indent='* ', break_on_hyphens=False, max_lines=2, placeholder='…')
#> ['* .\xa0  açã', 'o\xa0-\xa0x1']
textwrap.wrap('', 12, expand_tabs=False, fix_sentence_endings=True)
#> []
textwrap.wrap('.-- \ta\n', 16, subsequent_indent='  ', break_on_hyphens=False, max_lines=2, placeholder=' ...')
#> ['.--     a']
textwrap.wrap('\t\n\nação', 14, expand_tabs=False, fix_sentence_endings=True, placeholder='…')
#> ['   ação']
textwrap.wrap('', 5, initial_indent='* ', max_lines=2)
#> []
textwrap.wrap('---', 8, subsequent_indent='  ', break_long_words=False, break_on_hyphens=False, replace_whitespace=False, placeholder='…')
#> ['---']
textwrap.wrap('', 6, break_long_words=False, replace_whitespace=False, expand_tabs=False, placeholder='…')
#> []
textwrap.wrap(' \t-\xa0--a', 8, initial_indent='* ', break_on_hyphens=False)
#> ['* -\xa0--a']
textwrap.wrap('\ndea - - ade  \xa0-x1deação', 13, subsequent_indent='  ', break_long_words=False, replace_whitespace=False, fix_sentence_endings=True)
#> ['\ndea - - ade', '  \xa0-x1deação']
textwrap.dedent('   \n  a      ')
#> '\na      '
textwrap.wrap('', 16, initial_indent='* ', break_on_hyphens=False, expand_tabs=False)
#> []
textwrap.wrap('deaa comprimento', 4, initial_indent='* ', subsequent_indent='  ', break_long_words=False, drop_whitespace=False, expand_tabs=False, max_lines=2)
#> ValueError: placeholder too large for max width
textwrap.wrap('comprimento-  ', 11, subsequent_indent='  ', break_on_hyphens=False, fix_sentence_endings=True)
#> ['comprimento', '  -']
textwrap.wrap('  de\xa0 ', 4, initial_indent='* ', break_long_words=False, fix_sentence_endings=True)
#> ['* de\xa0']
textwrap.wrap('deação.-x1   aaçãoa-.de    ', 13, initial_indent='* ', subsequent_indent='  ', break_on_hyphens=False, expand_tabs=False, placeholder=' ...')
#> ['* deação.-x1', '  aaçãoa-.de']
textwrap.dedent('\n\n\n\n\n  ')
#> '\n\n\n\n\n'
textwrap.wrap('  ', 16, replace_whitespace=False, max_lines=1)
#> []
textwrap.wrap('--', 10, subsequent_indent='  ', break_on_hyphens=False, max_lines=2)
#> ['--']
textwrap.wrap('x1 de        a-', 3, break_long_words=False, break_on_hyphens=False, placeholder=' ...')
#> ['x1', 'de', 'a-']
textwrap.wrap('   .a .--aação\xa0', 9, initial_indent='* ', subsequent_indent='  ')
#> ['*    .a .', '  --', '  aação\xa0']
textwrap.wrap('  ação-a--  ', 14, break_long_words=False, break_on_hyphens=False, drop_whitespace=False, expand_tabs=False, fix_sentence_endings=True, placeholder=' ...')
#> ['  ação-a--  ']
textwrap.wrap('\n\xa0.de\t.\xa0x1\xa0', 11, subsequent_indent='  ')
#> [' \xa0.de', '  .\xa0x1\xa0']
textwrap.wrap('de -comprimentox1açãocomprimento--\n\xa0dede', 13, break_on_hyphens=False, drop_whitespace=False)
#> ['de -comprimen', 'tox1açãocompr', 'imento-- ', '\xa0dede']
textwrap.dedent('\ta\n  \n\n\t  ')
#> 'a\n\n\n'
textwrap.wrap('ação--açãoação\t-.  de-a ', 13, break_long_words=False, break_on_hyphens=False, replace_whitespace=False, expand_tabs=False)
#> ['ação--açãoação', '-.  de-a']
textwrap.wrap('    ', 9, break_long_words=False, break_on_hyphens=False, drop_whitespace=False, expand_tabs=False, placeholder=' ...')
#> ['    ']
textwrap.wrap('\nde  \n -comprimento comprimentoaaçãocomprimento\n\xa0\t', 11, subsequent_indent='  ', break_long_words=False, drop_whitespace=False, replace_whitespace=False, expand_tabs=False)
#> ['\nde  \n ', '  -comprimento', '   ', '  comprimentoaaçãocomprimento', '  \n\xa0\t']
textwrap.wrap('\n- \t.  comprimentode\xa0ação.--a', 15, initial_indent='* ', break_on_hyphens=False, expand_tabs=False, fix_sentence_endings=True)
#> ['*  -  .  compri', 'mentode\xa0ação.--', 'a']
textwrap.wrap('aa de\t x1comprimento', 9, break_long_words=False, placeholder='…')
#> ['aa de', 'x1comprimento']
textwrap.wrap('-ação --\xa0 .', 7, initial_indent='* ', break_long_words=False, break_on_hyphens=False, drop_whitespace=False, fix_sentence_endings=True)
#> ['* -ação', ' --\xa0 .']
textwrap.wrap('.comprimento\xa0--\xa0\xa0', 15, break_on_hyphens=False, drop_whitespace=False, expand_tabs=False)
#> ['.comprimento\xa0--', '\xa0\xa0']
textwrap.dedent('')
#> ''
textwrap.wrap('', 9, initial_indent='* ', subsequent_indent='  ', break_long_words=False, drop_whitespace=False, replace_whitespace=False, expand_tabs=False, max_lines=1)
#> []
textwrap.wrap('     -adecomprimentocomprimento.', 12)
#> ['     -adecom', 'primentocomp', 'rimento.']
textwrap.wrap('\tcomprimento\n\xa0-', 8, initial_indent='* ')
#> ['*   comp', 'rimento', '\xa0-']
textwrap.wrap('\n', 9)
#> []
textwrap.dedent('     \n\t')
#> '\n'
textwrap.wrap('ação-- \xa0\tcomprimentocomprimentox1', 12, initial_indent='* ', break_long_words=False, break_on_hyphens=False, replace_whitespace=False, expand_tabs=False, fix_sentence_endings=True)
#> ['* ação-- \xa0', 'comprimentocomprimentox1']
textwrap.wrap('  \xa0  comprimentoação    .', 11, subsequent_indent='  ', placeholder=' ...')
#> ['  \xa0  compri', '  mentoação', '  .']
textwrap.wrap('--a decomprimento--\nx1\t', 7, initial_indent='* ', fix_sentence_endings=True, max_lines=1)
#> ['* [...]']
textwrap.dedent('\n\t\n ')
#> '\n\n'
textwrap.wrap('ação  decomprimentoação-\n comprimentode a  ', 12, fix_sentence_endings=True, placeholder=' ...')
#> ['ação  decomp', 'rimentoação-', 'comprimentod', 'e a']
textwrap.wrap('  --\ncomprimentode-\tde\tacomprimento comprimento. .', 5, initial_indent='* ', subsequent_indent='  ', replace_whitespace=False, fix_sentence_endings=True, max_lines=2)
#> ValueError: placeholder too large for max width
textwrap.wrap('  -\xa0-- --', 9, subsequent_indent='  ', break_on_hyphens=False, replace_whitespace=False, expand_tabs=False)
#> ['  -\xa0-- --']
textwrap.wrap('ação', 7, expand_tabs=False, max_lines=2, placeholder=' ...')
#> ['ação']
textwrap.wrap('-- .  x1de', 6, subsequent_indent='  ', break_on_hyphens=False, expand_tabs=False, fix_sentence_endings=True)
#> ['-- .', '  x1de']
textwrap.wrap('', 5, break_on_hyphens=False, fix_sentence_endings=True)
#> []
textwrap.wrap('\n  \n\n---a .\t a', 4, initial_indent='* ', expand_tabs=False, max_lines=1)
#> ValueError: placeholder too large for max width
textwrap.wrap('\n-- -\n  -.comprimento-', 5, subsequent_indent='  ', break_on_hyphens=False, expand_tabs=False, max_lines=2)
#> ValueError: placeholder too large for max width
textwrap.wrap('a\xa0comprimento  dex1a', 8, break_on_hyphens=False, expand_tabs=False, fix_sentence_endings=True)
#> ['a\xa0compri', 'mento', 'dex1a']
textwrap.wrap('\xa0    -\xa0de-', 8, initial_indent='* ', subsequent_indent='  ', break_long_words=False, break_on_hyphens=False, replace_whitespace=False, fix_sentence_endings=True)
#> ['* \xa0', '  -\xa0de-']
textwrap.dedent('')
#> ''
textwrap.wrap('\xa0comprimento--\t ', 14, break_on_hyphens=False, replace_whitespace=False, expand_tabs=False, fix_sentence_endings=True)
#> ['\xa0comprimento--']
textwrap.wrap('', 12, break_on_hyphens=False)
#> []
textwrap.wrap(' de    .açãocomprimento--\xa0\ncomprimento\nação -', 8, break_on_hyphens=False, replace_whitespace=False, max_lines=2)
#> [' de    .', '[...]']
textwrap.wrap('.-  ação\t--    ', 12, subsequent_indent='  ', replace_whitespace=False, expand_tabs=False)
#> ['.-  ação\t--']
textwrap.wrap('--x1a   \t .\t.', 13, break_on_hyphens=False)
#> ['--x1a', '.      .']
textwrap.dedent('  \n')
#> '\n'
textwrap.dedent('    \n  \n  a a\n  \t\n  ')
#> '\n\na a\n\n'
textwrap.dedent(' \n   \n   ')
#> '\n\n'
textwrap.dedent('  \t    \t   \n\t\t\n\n')
#> '\n\n\n'
textwrap.wrap('x1\xa0\nx1  ', 12, fix_sentence_endings=True, placeholder=' ...')
#> ['x1\xa0 x1']
textwrap.dedent(' \n  \n  \n\n    ')
#> '\n\n\n\n'
textwrap.dedent('\n  \n  \n\n\t\n  \n  \na')
#> '\n\n\n\n\n\n\na'
textwrap.wrap('\t-\xa0 \t  \nx1x1', 11, subsequent_indent='  ', break_on_hyphens=False, drop_whitespace=False, fix_sentence_endings=True, max_lines=1)
#> ['[...]']
textwrap.dedent('aa\n   a')
#> 'aa\n   a'
textwrap.wrap('a-açãocomprimento ação  ', 4, fix_sentence_endings=True, placeholder='…')
#> ['a-', 'ação', 'comp', 'rime', 'nto', 'ação']
textwrap.wrap('  \n\n-\n\xa0x1\xa0.\t.', 10, initial_indent='* ', fix_sentence_endings=True, max_lines=2)
#> ['*     -', '\xa0x1\xa0.   .']
textwrap.wrap('- aa-de\t-dex1x1 ', 15, initial_indent='* ', break_long_words=False, fix_sentence_endings=True, placeholder=' ...')
#> ['* - aa-de', '-dex1x1']
textwrap.wrap(' comprimento .comprimento ', 16, initial_indent='* ', break_long_words=False, break_on_hyphens=False, drop_whitespace=False, expand_tabs=False, fix_sentence_endings=True, placeholder=' ...')
#> ['*  comprimento ', '.comprimento ']
textwrap.wrap('.  \n a --açãodeação', 13, initial_indent='* ', break_on_hyphens=False, max_lines=1, placeholder='…')
#> ['* .    a…']
textwrap.wrap('\n comprimento\xa0 \n   .', 3, break_on_hyphens=False, drop_whitespace=False, expand_tabs=False, fix_sentence_endings=True)
#> ['  c', 'omp', 'rim', 'ent', 'o\xa0 ', '   ', ' .']
textwrap.wrap(' \xa0\n - -x1', 11, initial_indent='* ', break_long_words=False, break_on_hyphens=False, expand_tabs=False)
#> ['*  \xa0  - -x1']
textwrap.wrap('  \tação\t--.-  comprimento', 14, initial_indent='* ', subsequent_indent='  ', replace_whitespace=False, expand_tabs=False, fix_sentence_endings=True, placeholder=' ...')
#> ['*   \tação\t--.-', '  comprimento']
textwrap.wrap('  .a   --  ', 15, expand_tabs=False, placeholder='…')
#> ['  .a   --']
textwrap.dedent('\taa \n  ')
#> 'aa \n'
textwrap.wrap('a --- \xa0--    comprimentoa\tação-- ', 6, subsequent_indent='  ', expand_tabs=False, fix_sentence_endings=True, max_lines=2)
#> ValueError: placeholder too large for max width
textwrap.wrap('comprimentox1a    ação    .\ta', 16, replace_whitespace=False, expand_tabs=False, max_lines=2, placeholder=' ...')
#> ['comprimentox1a', 'ação    .\ta']
textwrap.wrap(' .  ação-aação\xa0\ncomprimento\n', 3, initial_indent='* ', replace_whitespace=False, expand_tabs=False, fix_sentence_endings=True, placeholder='…')
#> ['* .', 'açã', 'o-a', 'açã', 'o\xa0\n', 'com', 'pri', 'men', 'to']
textwrap.wrap('', 14, subsequent_indent='  ', break_long_words=False, break_on_hyphens=False, replace_whitespace=False, fix_sentence_endings=True, placeholder='…')
#> []
textwrap.wrap('x1--ação.-- comprimento   de--\na  ', 3, subsequent_indent='  ', replace_whitespace=False, placeholder='…')
#> ['x1', '  -', '  -', '  a', '  ç', '  ã', '  o', '  .', '  -', '  -', '  c', '  o', '  m', '  p', '  r', '  i', '  m', '  e', '  n', '  t', '  o', '  d', '  e', '  -', '  -', '  a']
textwrap.dedent('')
#> ''
textwrap.wrap(' ação\xa0açãoaçãodecomprimento\nde.  - ', 11, subsequent_indent='  ', break_on_hyphens=False, fix_sentence_endings=True, max_lines=2)
#> [' ação\xa0açãoa', '  [...]']
textwrap.wrap('--\t   ', 14, subsequent_indent='  ', break_on_hyphens=False, replace_whitespace=False, expand_tabs=False, fix_sentence_endings=True, placeholder=' ...')
#> ['--']
textwrap.wrap('\xa0dea \ncomprimento\nax1ação  ', 4, initial_indent='* ', subsequent_indent='  ', drop_whitespace=False, fix_sentence_endings=True)
#> ['* \xa0d', '  ea', '    ', '  co', '  mp', '  ri', '  me', '  nt', '  o ', '  ax', '  1a', '  çã', '  o', '    ']
textwrap.wrap('\t---\t\xa0a  ', 16, initial_indent='* ', drop_whitespace=False, replace_whitespace=False, fix_sentence_endings=True)
#> ['*         ---', '     \xa0a  ']
textwrap.wrap(' --\n.', 7, subsequent_indent='  ', break_long_words=False, break_on_hyphens=False, fix_sentence_endings=True, max_lines=2, placeholder='…')
#> [' -- .']
textwrap.dedent(' ')
#> ''
textwrap.wrap('ação  comprimento\xa0  a\xa0-', 9, drop_whitespace=False, replace_whitespace=False, fix_sentence_endings=True, max_lines=1)
#> ['[...]']
textwrap.wrap('- a-  \nação  x1', 9, drop_whitespace=False, fix_sentence_endings=True, placeholder='…')
#> ['- a-   ', 'ação  x1']
textwrap.wrap(' .\xa0--', 10, initial_indent='* ', subsequent_indent='  ', break_on_hyphens=False)
#> ['*  .\xa0--']
textwrap.wrap('ação.açãocomprimento-- x1  \n   dex1', 15, subsequent_indent='  ', break_long_words=False, expand_tabs=False, max_lines=2)
#> ['ação.açãocomprimento--', '  x1      dex1']
textwrap.dedent('a\n\n  a\t ')
#> 'a\n\n  a\t '
textwrap.wrap('de\t\xa0ax1-\xa0de\nx1', 4, initial_indent='* ', subsequent_indent='  ', break_long_words=False, break_on_hyphens=False, replace_whitespace=False)
#> ['* de', '  \xa0ax1-\xa0de', '  x1']
textwrap.wrap('\xa0 --ação    ', 7, initial_indent='* ', subsequent_indent='  ', placeholder=' ...')
#> ['* \xa0 --a', '  ção']
textwrap.wrap(' comprimento \xa0 ax1ação', 16, break_long_words=False, break_on_hyphens=False, max_lines=1, placeholder=' ...')
#> [' comprimento ...']
textwrap.wrap('---', 13, subsequent_indent='  ', break_long_words=False, replace_whitespace=False)
#> ['---']
textwrap.dedent('\n')
#> '\n'
textwrap.wrap('', 15, subsequent_indent='  ', break_on_hyphens=False, drop_whitespace=False, replace_whitespace=False, fix_sentence_endings=True, max_lines=2)
#> []
textwrap.wrap('\n deação    comprimento--a\n ', 10, break_on_hyphens=False, drop_whitespace=False, expand_tabs=False, fix_sentence_endings=True, max_lines=1)
#> ['[...]']
textwrap.wrap('-ação', 15, fix_sentence_endings=True)
#> ['-ação']
textwrap.wrap('  .comprimentocomprimentoa\n\t', 12, subsequent_indent='  ', break_long_words=False, break_on_hyphens=False, drop_whitespace=False, expand_tabs=False, max_lines=1)
#> ['[...]']
textwrap.wrap('-\n- - \xa0 ', 4, subsequent_indent='  ', break_on_hyphens=False, replace_whitespace=False, fix_sentence_endings=True)
#> ['-\n-', '  -']
textwrap.wrap('x1- decomprimento \t comprimento-\xa0comprimento', 7, placeholder='…')
#> ['x1- dec', 'omprime', 'nto', 'comprim', 'ento-', '\xa0compri', 'mento']
textwrap.wrap('-- -comprimentocomprimento dea-a', 14, subsequent_indent='  ', replace_whitespace=False, expand_tabs=False)
#> ['-- -compriment', '  ocomprimento', '  dea-a']
textwrap.wrap('\n\n- deação\taçãoação--de', 16, expand_tabs=False, placeholder=' ...')
#> ['  - deação', 'açãoação--de']
textwrap.wrap('x1', 9, initial_indent='* ', subsequent_indent='  ', break_long_words=False, break_on_hyphens=False, replace_whitespace=False, fix_sentence_endings=True, max_lines=1, placeholder='…')
#> ['* x1']
textwrap.dedent('  \n ')
#> '\n'
textwrap.dedent('\n  ')
#> '\n'
textwrap.wrap('   \nação   comprimento\n\xa0\xa0de\t ', 9, break_long_words=False, break_on_hyphens=False, max_lines=1)
#> ['[...]']
textwrap.wrap('.  ', 12, initial_indent='* ', replace_whitespace=False, max_lines=2)
#> ['* .']
textwrap.wrap('  a- a', 3, break_on_hyphens=False, replace_whitespace=False)
#> ['a-', 'a']
textwrap.wrap('---- -x1comprimento-comprimento ação', 8, subsequent_indent='  ', break_long_words=False, break_on_hyphens=False, replace_whitespace=False, max_lines=1, placeholder=' ...')
#> ['---- ...']
textwrap.wrap('\xa0   comprimento \tação\n-   ', 5, break_long_words=False, break_on_hyphens=False, replace_whitespace=False, expand_tabs=False, fix_sentence_endings=True, max_lines=1)
#> ['[...]']
textwrap.dedent('a\n  \n  a\n   \n   \n  ')
#> 'a\n\n  a\n\n\n'
textwrap.wrap('\n--\n\tx1comprimento -', 13, subsequent_indent='  ', drop_whitespace=False, replace_whitespace=False, max_lines=2)
#> ['\n-- [...]']
textwrap.wrap('  \tx1  comprimento-ade--\tdeação\t\n-.', 8, replace_whitespace=False, fix_sentence_endings=True, max_lines=1)
#> ['x1 [...]']
textwrap.wrap('x1-\xa0 acomprimento-\t\t', 11, subsequent_indent='  ', break_long_words=False, drop_whitespace=False, fix_sentence_endings=True)
#> ['x1-\xa0 ', '  acomprimento-', '                ']
textwrap.wrap('  \xa0  a-\t-  \t', 9, break_long_words=False, expand_tabs=False)
#> ['  \xa0  a- -']
textwrap.wrap('--ação \tcomprimento--comprimento\ncomprimentoaçãode.', 3, initial_indent='* ', break_long_words=False, break_on_hyphens=False, drop_whitespace=False, replace_whitespace=False, fix_sentence_endings=True)
#> ['* --ação', '  ', 'comprimento--comprimento', '\n', 'comprimentoaçãode.']
textwrap.wrap('\n-  ação ', 14, break_long_words=False, drop_whitespace=False, max_lines=1)
#> [' -  ação ']
textwrap.wrap(' ação', 11, drop_whitespace=False, replace_whitespace=False, expand_tabs=False, fix_sentence_endings=True, max_lines=1, placeholder='…')
#> [' ação']
textwrap.wrap('\nx1--comprimentocomprimento--\xa0a', 5, subsequent_indent='  ', drop_whitespace=False, placeholder=' ...')
#> [' x1--', '  com', '  pri', '  men', '  toc', '  omp', '  rim', '  ent', '  o--', '  \xa0a']
textwrap.wrap(' \t  ', 8, replace_whitespace=False, fix_sentence_endings=True, max_lines=2)
#> []
textwrap.wrap('', 4, initial_indent='* ', break_on_hyphens=False, expand_tabs=False, max_lines=2, placeholder='…')
#> []
textwrap.wrap('-', 5, initial_indent='* ', placeholder='…')
#> ['* -']
textwrap.wrap('.acomprimento comprimentoaçãoa\xa0---de-', 5, initial_indent='* ', subsequent_indent='  ', expand_tabs=False, fix_sentence_endings=True)
#> ['* .ac', '  omp', '  rim', '  ent', '  o c', '  omp', '  rim', '  ent', '  oaç', '  ãoa', '  \xa0--', '  -de', '  -']
textwrap.wrap('\xa0 comprimentoação--\xa0-  ', 4, initial_indent='* ', expand_tabs=False, fix_sentence_endings=True)
#> ['* \xa0 ', 'comp', 'rime', 'ntoa', 'ção-', '-\xa0-']
textwrap.wrap(' ', 10, subsequent_indent='  ')
#> []
textwrap.wrap('x1--aa', 6, subsequent_indent='  ', drop_whitespace=False, fix_sentence_endings=True, placeholder='…')
#> ['x1--aa']
textwrap.wrap('\n-ação--- -\xa0aa\n.açãoação', 5, subsequent_indent='  ', break_long_words=False, expand_tabs=False, fix_sentence_endings=True, max_lines=2)
#> ValueError: placeholder too large for max width
textwrap.wrap('x1', 15, replace_whitespace=False, expand_tabs=False)
#> ['x1']
textwrap.wrap('\xa0comprimento\xa0 .a ação', 11, initial_indent='* ', break_long_words=False, replace_whitespace=False)
#> ['* \xa0comprimento\xa0', '.a ação']
textwrap.wrap('\tde-  -\n-', 15, initial_indent='* ', subsequent_indent='  ', replace_whitespace=False, fix_sentence_endings=True)
#> ['*         de-', '  -\n-']
textwrap.wrap(' \xa0\n-\tx1  -', 14, subsequent_indent='  ', break_on_hyphens=False, replace_whitespace=False, fix_sentence_endings=True, max_lines=2)
#> [' \xa0\n-       x1', '  -']
textwrap.dedent('a\n\n  \n      a ')
#> 'a\n\n\n      a '
textwrap.wrap('\t.', 6, initial_indent='* ', fix_sentence_endings=True)
#> ['* .']
textwrap.wrap('  -', 13, break_on_hyphens=False, drop_whitespace=False, placeholder='…')
#> ['  -']
textwrap.wrap('a  - ', 13, initial_indent='* ', break_on_hyphens=False, expand_tabs=False, max_lines=2)
#> ['* a  -']
textwrap.wrap('comprimento\t-', 16, initial_indent='* ', subsequent_indent='  ', break_long_words=False, drop_whitespace=False)
#> ['* comprimento', '       -']
textwrap.wrap('--\xa0', 5, initial_indent='* ', subsequent_indent='  ', break_on_hyphens=False, drop_whitespace=False, placeholder='…')
#> ['* --\xa0']
textwrap.wrap('  \xa0\n- \n', 12, initial_indent='* ', expand_tabs=False, fix_sentence_endings=True, placeholder='…')
#> ['*   \xa0 -']
textwrap.wrap('--', 7, subsequent_indent='  ', break_long_words=False, break_on_hyphens=False, expand_tabs=False, placeholder=' ...')
#> ['--']
textwrap.wrap('-comprimento', 7, replace_whitespace=False, fix_sentence_endings=True, max_lines=2)
#> ['-compri', 'mento']
textwrap.wrap('\t', 9, initial_indent='* ', subsequent_indent='  ', break_long_words=False, drop_whitespace=False, expand_tabs=False)
#> ['*  ']
textwrap.wrap('  a\nde', 3, break_long_words=False, break_on_hyphens=False, drop_whitespace=False, replace_whitespace=False, expand_tabs=False, fix_sentence_endings=True, placeholder='…')
#> ['  a', '\nde']
textwrap.wrap('  comprimentoade   -ação\ta ', 14, break_long_words=False)
#> ['comprimentoade', '-ação        a']
textwrap.wrap('x1comprimento--\t\nx1de\xa0-x1', 15, break_long_words=False, drop_whitespace=False, expand_tabs=False, max_lines=2, placeholder='…')
#> ['x1comprimento--', '  x1de\xa0-x1']
textwrap.wrap('   x1 ', 12, break_on_hyphens=False, fix_sentence_endings=True, max_lines=1)
#> ['   x1']
textwrap.dedent('a\n  \n      ')
#> 'a\n\n'
textwrap.wrap('de\n  - x1x1  \t\ncomprimento\nacomprimento', 11, subsequent_indent='  ', drop_whitespace=False, fix_sentence_endings=True, max_lines=1)
#> ['de [...]']
textwrap.wrap('a  açãoa\t', 13, break_on_hyphens=False, fix_sentence_endings=True)
#> ['a  açãoa']
textwrap.wrap('.açãoação\tação   comprimentoação--.dex1a', 14, initial_indent='* ', break_long_words=False, replace_whitespace=False)
#> ['* .açãoação', 'ação', 'comprimentoação--.dex1a']
textwrap.wrap('\xa0ação\xa0 ---a---.ação  ', 11, initial_indent='* ', drop_whitespace=False, expand_tabs=False, max_lines=1)
#> ['* [...]']
textwrap.dedent('\n  a\n  \n\n  ')
#> '\na\n\n\n'
textwrap.wrap('\n- ação ação-\n\t\n --comprimento ', 10, subsequent_indent='  ', break_long_words=False, drop_whitespace=False, replace_whitespace=False, fix_sentence_endings=True)
#> ['\n- ação ', '  ação-', '  \n        \n ', '  --comprimento', '   ']
textwrap.wrap('  --dede\t ação', 14, initial_indent='* ', break_long_words=False, break_on_hyphens=False, replace_whitespace=False)
#> ['*   --dede', 'ação']
textwrap.wrap('\tação\n-x1.-\xa0', 7, fix_sentence_endings=True)
#> [' ação', '-x1.-\xa0']
textwrap.wrap(' --- .  \taçãoaa  -', 3, subsequent_indent='  ', break_long_words=False, drop_whitespace=False, fix_sentence_endings=True)
#> [' ', '  ---', '   ', '  .', '            ', '  açãoaa', '    ', '  -']
textwrap.wrap('  -comprimento\n  .----  ', 14, initial_indent='* ', break_long_words=False, replace_whitespace=False, max_lines=1, placeholder='…')
#> ['* …']
textwrap.wrap('comprimento.x1comprimento', 7, expand_tabs=False, fix_sentence_endings=True)
#> ['comprim', 'ento.x1', 'comprim', 'ento']
textwrap.wrap('deaçãox1  x1 comprimento.-', 7, break_long_words=False, drop_whitespace=False, expand_tabs=False, fix_sentence_endings=True)
#> ['deaçãox1', '  x1 ', 'comprimento.-']
textwrap.wrap('de   dea\xa0-comprimento\tação.\xa0 ', 4, subsequent_indent='  ', break_on_hyphens=False, replace_whitespace=False, expand_tabs=False, fix_sentence_endings=True, max_lines=2)
#> ValueError: placeholder too large for max width
textwrap.wrap(' \xa0\n  x1   -\tação x1 \xa0', 3, subsequent_indent='  ', break_long_words=False, break_on_hyphens=False, drop_whitespace=False, max_lines=1)
#> ValueError: placeholder too large for max width
textwrap.wrap('   x1\xa0 ', 3, break_on_hyphens=False)
#> ['x1\xa0']
textwrap.wrap(' .comprimento', 8, subsequent_indent='  ', break_on_hyphens=False, drop_whitespace=False, placeholder=' ...')
#> [' .compri', '  mento']
textwrap.wrap('comprimento--   x1 x1aação -..comprimento \t', 3, drop_whitespace=False, fix_sentence_endings=True)
#> ['com', 'pri', 'men', 'to-', '-', '   ', 'x1 ', 'x1a', 'açã', 'o -', '..c', 'omp', 'rim', 'ent', 'o  ', '   ', '  ']
textwrap.wrap('', 4, drop_whitespace=False, max_lines=2)
#> ValueError: placeholder too large for max width
textwrap.wrap('x1 --', 16, break_long_words=False, drop_whitespace=False, replace_whitespace=False, expand_tabs=False)
#> ['x1 --']
textwrap.wrap('\n--a-ação', 9, initial_indent='* ', subsequent_indent='  ', break_long_words=False, expand_tabs=False, fix_sentence_endings=True, max_lines=2, placeholder=' ...')
#> ['* --a-ação']
textwrap.dedent('\t\t\n  \n')
#> '\n\n'
textwrap.wrap('x1 \t ação ação  \n', 7, initial_indent='* ', replace_whitespace=False, max_lines=1, placeholder=' ...')
#> ['* ...']
textwrap.wrap('-a     \xa0 comprimento-x1--x1', 7, initial_indent='* ', subsequent_indent='  ', drop_whitespace=False, max_lines=1)
#> ['* [...]']
textwrap.wrap('  comprimento', 10, initial_indent='* ', break_long_words=False, drop_whitespace=False, expand_tabs=False, max_lines=2)
#> ['* [...]']
textwrap.wrap('  dedeação', 13, break_on_hyphens=False, drop_whitespace=False, replace_whitespace=False, expand_tabs=False, placeholder=' ...')
#> ['  dedeação']
textwrap.dedent('\n\n\n  ')
#> '\n\n\n'
textwrap.wrap('-x1\t x1-\xa0\xa0\t\n---  -a-', 14, break_long_words=False, drop_whitespace=False, placeholder='…')
#> ['-x1      x1-\xa0\xa0', '   ---  -a-']
textwrap.wrap('--ação a  ação\n\t. ', 10, break_long_words=False, break_on_hyphens=False, expand_tabs=False, placeholder=' ...')
#> ['--ação a', 'ação  .']
textwrap.wrap('de \n-  -comprimentocomprimento', 6, initial_indent='* ', subsequent_indent='  ', drop_whitespace=False, replace_whitespace=False, expand_tabs=False, placeholder='…')
#> ['* de \n', '  -  -', '  comp', '  rime', '  ntoc', '  ompr', '  imen', '  to']
textwrap.wrap('', 6, initial_indent='* ', subsequent_indent='  ', break_long_words=False, expand_tabs=False)
#> []
textwrap.wrap('-   . -\t\xa0..- ', 6, drop_whitespace=False, expand_tabs=False)
#> ['-   . ', '- \xa0..-', ' ']
textwrap.wrap('comprimentoação\t comprimento  \xa0de--', 6, subsequent_indent='  ', break_on_hyphens=False, expand_tabs=False)
#> ['compri', '  ment', '  oaçã', '  o  c', '  ompr', '  imen', '  to  ', '  \xa0de-', '  -']
textwrap.wrap('  a-x1\t\t.', 10, break_long_words=False, break_on_hyphens=False, fix_sentence_endings=True, max_lines=2)
#> ['  a-x1', '.']
textwrap.wrap(' comprimento\xa0\nde', 4, initial_indent='* ', subsequent_indent='  ', break_long_words=False, fix_sentence_endings=True, placeholder='…')
#> ['* comprimento\xa0', '  de']
textwrap.wrap('    \t ', 4, initial_indent='* ', fix_sentence_endings=True, placeholder='…')
#> []
textwrap.wrap('  ', 13, subsequent_indent='  ', drop_whitespace=False, replace_whitespace=False, fix_sentence_endings=True)
#> ['  ']
textwrap.wrap('\t\t-comprimento.decomprimento  comprimentodecomprimento', 8)
#> ['        ', '-comprim', 'ento.dec', 'omprimen', 'to  comp', 'rimentod', 'ecomprim', 'ento']
textwrap.wrap('   .-----ação', 16, initial_indent='* ', break_long_words=False, placeholder='…')
#> ['*    .-----ação']
textwrap.wrap('-comprimentox1    \xa0  \t', 12, subsequent_indent='  ', break_on_hyphens=False, expand_tabs=False, placeholder='…')
#> ['-comprimento', '  x1    \xa0']
textwrap.dedent('\na  \n  \t  \t a\n   \t')
#> '\na  \n  \t  \t a\n'
textwrap.dedent('  \n\n ')
#> '\n\n'
textwrap.wrap('\xa0 ..comprimentoa\t \n\xa0 -  - ', 7, break_long_words=False, fix_sentence_endings=True, placeholder=' ...')
#> ['\xa0', '..comprimentoa', '\xa0 -  -']
textwrap.wrap('----comprimento---ação a', 5, initial_indent='* ')
#> ['* ---', '-comp', 'rimen', 'to---', 'ação', 'a']
textwrap.wrap('.-a-.comprimentoa', 10, subsequent_indent='  ', break_long_words=False, break_on_hyphens=False, replace_whitespace=False)
#> ['.-a-.comprimentoa']
textwrap.wrap('--x1a\n--ação\t-', 3, initial_indent='* ', drop_whitespace=False, replace_whitespace=False, expand_tabs=False, max_lines=1, placeholder=' ...')
#> ValueError: placeholder too large for max width
textwrap.wrap('--\t ação \n--.-  \xa0a', 10, initial_indent='* ', break_long_words=False, expand_tabs=False, fix_sentence_endings=True)
#> ['* --  ação', '--.-  \xa0a']
textwrap.dedent('  \n\n  \n\n')
#> '\n\n\n\n'
textwrap.dedent('\ta')
#> 'a'
textwrap.wrap(' a \xa0-comprimento\t - .  ', 14, initial_indent='* ', subsequent_indent='  ', break_on_hyphens=False, expand_tabs=False, max_lines=2, placeholder='…')
#> ['*  a \xa0-comprim', '  ento  - .']
textwrap.wrap('ação \n--\n-.\n ', 11, initial_indent='* ', subsequent_indent='  ', expand_tabs=False, fix_sentence_endings=True, max_lines=2)
#> ['* ação  --', '  -.']
textwrap.wrap('a. \t--de---comprimento.', 16, initial_indent='* ', break_long_words=False, replace_whitespace=False, expand_tabs=False, placeholder=' ...')
#> ['* a. \t--de---', 'comprimento.']
textwrap.wrap('\t--\xa0x1  ', 9, break_long_words=False, break_on_hyphens=False, fix_sentence_endings=True, placeholder=' ...')
#> ['--\xa0x1']
textwrap.wrap('x1', 16, fix_sentence_endings=True, max_lines=2, placeholder=' ...')
#> ['x1']
textwrap.dedent('\n a\t')
#> '\na\t'
textwrap.wrap('   . \xa0 \n-\xa0-.de  ', 6, initial_indent='* ', replace_whitespace=False, fix_sentence_endings=True, placeholder=' ...')
#> ['*    .', '\xa0', '-\xa0-.de']
textwrap.wrap('de\n.a \t--', 12, initial_indent='* ', break_long_words=False, placeholder=' ...')
#> ['* de .a', '--']
textwrap.wrap('ação  -comprimentocomprimento-a\xa0a\n--', 7, initial_indent='* ', subsequent_indent='  ', break_long_words=False, replace_whitespace=False, expand_tabs=False)
#> ['* ação', '  -comprimentocomprimento-a\xa0a', '  --']
textwrap.wrap('aação\xa0\nde', 14, subsequent_indent='  ', break_long_words=False, max_lines=1)
#> ['aação\xa0 de']
textwrap.wrap('ação\t\t -ação\t  .\n', 6, break_long_words=False, max_lines=2, placeholder=' ...')
#> ['ação', '...']
textwrap.wrap('- ', 10, initial_indent='* ', drop_whitespace=False, replace_whitespace=False, expand_tabs=False, fix_sentence_endings=True, placeholder=' ...')
#> ['* - ']
textwrap.wrap(' comprimento-    --  -- .-- ', 5, subsequent_indent='  ', break_long_words=False, break_on_hyphens=False, drop_whitespace=False, replace_whitespace=False, expand_tabs=False, fix_sentence_endings=True, max_lines=2, placeholder='…')
#> ['…']
textwrap.dedent('\n   \n\n  a  ')
#> '\n\n\na  '
textwrap.dedent('\t\t   \n\n  a\t\na\n')
#> '\n\n  a\t\na\n'
textwrap.wrap('\n\t   \xa0 ', 14, initial_indent='* ', break_long_words=False, break_on_hyphens=False, drop_whitespace=False, fix_sentence_endings=True)
#> ['*             ', '\xa0 ']
textwrap.wrap('--\xa0\ta.comprimento\n.\xa0x1comprimento-\n  ', 6, subsequent_indent='  ', break_long_words=False, drop_whitespace=False)
#> ['--\xa0', '       ', '  a.comprimento', '   ', '  .\xa0x1comprimento-', '     ']
textwrap.wrap('comprimento-.x1a.\n', 12, initial_indent='* ')
#> ['* compriment', 'o-.x1a.']
textwrap.wrap('açãode--a\t--', 4, initial_indent='* ', fix_sentence_endings=True)
#> ['* aç', 'ãode', '--a', '--']
textwrap.wrap('-comprimento acomprimentoa - ', 13, subsequent_indent='  ', break_on_hyphens=False)
#> ['-comprimento', '  acompriment', '  oa -']
textwrap.wrap('-- \t', 5, drop_whitespace=False, expand_tabs=False)
#> ['--  ']
textwrap.dedent('\taa     ')
#> 'aa     '
textwrap.wrap(' .-comprimentox1', 16, expand_tabs=False, max_lines=1)
#> [' .-comprimentox1']
textwrap.wrap('    --  - açãoação  ', 13, break_long_words=False, break_on_hyphens=False, fix_sentence_endings=True, placeholder=' ...')
#> ['    --  -', 'açãoação']
textwrap.wrap('-', 10, expand_tabs=False, max_lines=2)
#> ['-']
textwrap.wrap('-comprimentocomprimento. comprimento\ncomprimento  de  -', 12, subsequent_indent='  ')
#> ['-comprimento', '  compriment', '  o. comprim', '  ento compr', '  imento  de', '  -']
textwrap.wrap('   -.\n', 16, initial_indent='* ', subsequent_indent='  ', break_on_hyphens=False, replace_whitespace=False, fix_sentence_endings=True)
#> ['*    -.']
textwrap.wrap('dea --- x1\xa0\xa0  \xa0comprimento  \xa0\xa0', 13, initial_indent='* ', subsequent_indent='  ', drop_whitespace=False, replace_whitespace=False, fix_sentence_endings=True, placeholder=' ...')
#> ['* dea --- ', '  x1\xa0\xa0  \xa0comp', '  rimento  \xa0\xa0']
textwrap.wrap('comprimento ação\n\ncomprimento- ', 9, break_long_words=False, break_on_hyphens=False, max_lines=2)
#> ['comprimento', '[...]']
textwrap.wrap('x1a-', 12, initial_indent='* ', break_on_hyphens=False)
#> ['* x1a-']
textwrap.dedent('a   \na   \n  \n  ')
#> 'a   \na   \n\n'
textwrap.wrap('-de', 14, subsequent_indent='  ', drop_whitespace=False, replace_whitespace=False)
#> ['-de']
textwrap.dedent('\n  \n  \t  a')
#> '\n\na'
textwrap.wrap('comprimento.\n  x1 -  ação ', 16, initial_indent='* ', replace_whitespace=False, expand_tabs=False)
#> ['* comprimento.', 'x1 -  ação']
textwrap.dedent('\t\t\n    \n      a  \ta  ')
#> '\n\na  \ta  '
textwrap.wrap('comprimento-  \t-- .', 5, subsequent_indent='  ', break_on_hyphens=False, expand_tabs=False, fix_sentence_endings=True)
#> ['compr', '  ime', '  nto', '  -', '  --', '  .']
textwrap.wrap('x1     -- -\xa0de .x1-x1', 10, expand_tabs=False, fix_sentence_endings=True, max_lines=2)
#> ['x1     --', '-\xa0de [...]']
textwrap.wrap('\t\t\tação--de-de  \xa0 x1', 9, initial_indent='* ', fix_sentence_endings=True)
#> ['*    ação', '--de-de', ' x1']
textwrap.wrap('----x1acomprimentode\tação\n.\tcomprimento\xa0-', 9, subsequent_indent='  ', break_long_words=False, fix_sentence_endings=True)
#> ['----x1acomprimentode', '  ação .', '  comprimento\xa0-']
textwrap.wrap('de-\xa0comprimento- comprimentode dede', 12, drop_whitespace=False, replace_whitespace=False, expand_tabs=False, max_lines=1)
#> ['de- [...]']
textwrap.dedent('')
#> ''
textwrap.wrap('a', 10, subsequent_indent='  ', break_on_hyphens=False, fix_sentence_endings=True)
#> ['a']
textwrap.wrap('ação \n-  -\n', 9, drop_whitespace=False, replace_whitespace=False, fix_sentence_endings=True, placeholder=' ...')
#> ['ação \n-  ', '-\n']
textwrap.wrap('acomprimentoação-comprimentode\ncomprimento  \t  \t ', 11, subsequent_indent='  ', replace_whitespace=False, expand_tabs=False, fix_sentence_endings=True, placeholder='…')
#> ['acompriment', '  oação-com', '  primentod', '  e\ncomprim', '  ento']
textwrap.dedent('\n  ')
#> '\n'
textwrap.wrap('de', 10, break_long_words=False, max_lines=2)
#> ['de']
textwrap.wrap('\xa0\tcomprimento\n\tação.decomprimento', 16, break_on_hyphens=False, drop_whitespace=False, replace_whitespace=False, fix_sentence_endings=True, max_lines=1)
#> ['[...]']
