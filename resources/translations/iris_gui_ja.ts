<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="ja_JP">
<context>
    <name></name>
    <message>
        <source>Watch a small neural network learn.</source>
        <translation>小さなニューラルネットワークが学習する様子を観察します。</translation>
    </message>
    <message>
        <source>a table or a project</source>
        <translation>表またはプロジェクト</translation>
    </message>
    <message>
        <source>iris-gui found no display to open its window on. Start it from a desktop, connect with ssh -X, or use iris-cli, which needs no display.</source>
        <translation>ウィンドウを開くディスプレイが見つかりません。デスクトップから起動するか、ssh -X で接続するか、ディスプレイの要らない iris-cli を使ってください。</translation>
    </message>
    <message>
        <source>iris-gui cannot load a library that Qt needs ({reason}).</source>
        <translation>Qt に必要なライブラリを読み込めません（{reason}）。</translation>
    </message>
    <message>
        <source>On Debian or Ubuntu, run:</source>
        <translation>Debian や Ubuntu では次を実行してください:</translation>
    </message>
    <message>
        <source>Choose with --label and a name or a position from 0, such as --label {example}.</source>
        <translation>--label に列名か 0 から数えた位置を指定してください（例: --label {example}）。</translation>
    </message>
    <message>
        <source>print one JSON object</source>
        <translation>JSON オブジェクトを 1 つ出力する</translation>
    </message>
    <message>
        <source>the workbook&apos;s sheet (default: the largest)</source>
        <translation>ブックのシート（既定: 最大のシート）</translation>
    </message>
    <message>
        <source>such as utf-8, cp932 or cp1251</source>
        <translation>utf-8、cp932、cp1251 など</translation>
    </message>
    <message>
        <source>a character, tab or space</source>
        <translation>1 文字、tab、または space</translation>
    </message>
    <message>
        <source>the decimal mark</source>
        <translation>小数点の記号</translation>
    </message>
    <message>
        <source>whether the first row names the columns</source>
        <translation>最初の行が列名かどうか</translation>
    </message>
    <message>
        <source>a table (default: Fisher&apos;s iris)</source>
        <translation>表（既定: フィッシャーのアヤメ）</translation>
    </message>
    <message>
        <source>the class column: a name, or a position from 0</source>
        <translation>クラスの列: 列名、または 0 から数えた位置</translation>
    </message>
    <message>
        <source>default: repaired for iris, else general</source>
        <translation>既定: アヤメは repaired、それ以外は general</translation>
    </message>
    <message>
        <source>units in each hidden layer; 0 for none</source>
        <translation>各隠れ層のノード数。0 で隠れ層なし</translation>
    </message>
    <message>
        <source>Train a small neural network, and use it.</source>
        <translation>小さなニューラルネットワークを学習させて使います。</translation>
    </message>
    <message>
        <source>show how a table is read</source>
        <translation>表の読み取り結果を表示する</translation>
    </message>
    <message>
        <source>train once, and print the results</source>
        <translation>1 回学習して結果を表示する</translation>
    </message>
    <message>
        <source>save the table and the run as a project</source>
        <translation>表と学習結果をプロジェクトとして保存する</translation>
    </message>
    <message>
        <source>export the network as an ONNX model</source>
        <translation>ネットワークを ONNX モデルとして書き出す</translation>
    </message>
    <message>
        <source>train from many random starts</source>
        <translation>多数の初期値から学習する</translation>
    </message>
    <message>
        <source>cross-validate</source>
        <translation>交差検証を行う</translation>
    </message>
    <message>
        <source>classify a table with a saved project</source>
        <translation>保存したプロジェクトで表を判定する</translation>
    </message>
    <message>
        <source>save the rows and answers for a spreadsheet</source>
        <translation>行と判定を表計算ソフト用に保存する</translation>
    </message>
    <message>
        <source>Feature</source>
        <translation>特徴量</translation>
    </message>
    <message>
        <source>Mean or values</source>
        <translation>平均または値</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Ideal</source>
        <translation>理想値</translation>
    </message>
    <message>
        <source>Answer</source>
        <translation>判定</translation>
    </message>
    <message>
        <source>wrong: it is {name}</source>
        <translation>誤り: 正解は {name}</translation>
    </message>
    <message>
        <source>Test outputs</source>
        <translation>テストの出力値</translation>
    </message>
    <message>
        <source>Codes</source>
        <translation>符号</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>重み係数</translation>
    </message>
    <message>
        <source>Bias</source>
        <translation>バイアス</translation>
    </message>
    <message>
        <source>Test rows right</source>
        <translation>テストの正解数</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>学習結果</translation>
    </message>
    <message>
        <source>Saved {file}.</source>
        <translation>{file} を保存しました。</translation>
    </message>
    <message>
        <source>There is not enough memory for that.</source>
        <translation>メモリが足りません。</translation>
    </message>
    <message>
        <source>Something unexpected went wrong: {error}. The details are in {file}.</source>
        <translation>予期しないエラーが起きました: {error}。詳細は {file} にあります。</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>復元</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>破棄</translation>
    </message>
    <message>
        <source>Work that was not saved has been kept: {title}.</source>
        <translation>保存されなかった作業が残っています: {title}。</translation>
    </message>
    <message>
        <source>Layer</source>
        <translation>層</translation>
    </message>
    <message>
        <source>From</source>
        <translation>入力元</translation>
    </message>
    <message>
        <source>To</source>
        <translation>出力先</translation>
    </message>
    <message>
        <source>Weight</source>
        <translation>重み係数</translation>
    </message>
    <message>
        <source>Weight for raw values</source>
        <translation>生の値に対する重み係数</translation>
    </message>
    <message>
        <source>Training error</source>
        <translation>学習誤差</translation>
    </message>
    <message>
        <source>Test error</source>
        <translation>テスト誤差</translation>
    </message>
    <message>
        <source>Epoch</source>
        <translation>エポック</translation>
    </message>
    <message>
        <source>Training accuracy</source>
        <translation>学習の正解率</translation>
    </message>
    <message>
        <source>Test accuracy</source>
        <translation>テストの正解率</translation>
    </message>
    <message>
        <source>True class</source>
        <translation>正解</translation>
    </message>
    <message>
        <source>Output: {name}</source>
        <translation>出力: {name}</translation>
    </message>
    <message>
        <source>Ideal: {name}</source>
        <translation>理想値: {name}</translation>
    </message>
    <message>
        <source>Flag</source>
        <translation>注意</translation>
    </message>
    <message>
        <source>Not sure.</source>
        <translation>判断できません。</translation>
    </message>
    <message>
        <source>Try your own</source>
        <translation>自分で試す</translation>
    </message>
    <message>
        <source>not sure</source>
        <translation>判断できません</translation>
    </message>
    <message>
        <source>no answer</source>
        <translation>判定なし</translation>
    </message>
    <message>
        <source>not trained yet</source>
        <translation>未学習</translation>
    </message>
    <message>
        <source>Press Train, and the answer follows as it learns.</source>
        <translation>「学習」を押すと、学習につれて判定が変わります。</translation>
    </message>
    <message>
        <source>Line {line}, a test row, is {truth}.</source>
        <translation>{line} 行目（テスト用）の正解は {truth} です。</translation>
    </message>
    <message>
        <source>Line {line}, a training row, is {truth}.</source>
        <translation>{line} 行目（学習用）の正解は {truth} です。</translation>
    </message>
    <message>
        <source>{name} {value} (usually {usual})</source>
        <translation>{name} {value}（通常は {usual}）</translation>
    </message>
    <message>
        <source>Pushed towards {answer} by {causes}.</source>
        <translation>{answer} に寄せた原因: {causes}。</translation>
    </message>
    <message>
        <source>Nearest known flowers</source>
        <translation>よく似た既知の花</translation>
    </message>
    <message>
        <source>Nearest known rows</source>
        <translation>よく似た既知の行</translation>
    </message>
    <message>
        <source>{name}, line {line}</source>
        <translation>{name}、{line} 行目</translation>
    </message>
    <message>
        <source>Enlarge or restore</source>
        <translation>拡大／元に戻す</translation>
    </message>
    <message>
        <source>Export this plot</source>
        <translation>この図を書き出す</translation>
    </message>
    <message>
        <source>Copy picture</source>
        <translation>画像をコピー</translation>
    </message>
    <message>
        <source>Save as PNG…</source>
        <translation>PNG で保存…</translation>
    </message>
    <message>
        <source>Save as SVG…</source>
        <translation>SVG で保存…</translation>
    </message>
    <message>
        <source>Pasted cells</source>
        <translation>貼り付けたセル</translation>
    </message>
    <message>
        <source>Open a table or a project</source>
        <translation>表またはプロジェクトを開く</translation>
    </message>
    <message>
        <source>There is nothing to paste. Copy some cells from a spreadsheet first.</source>
        <translation>貼り付けるものがありません。先に表計算ソフトでセルをコピーしてください。</translation>
    </message>
    <message>
        <source>Classify a file</source>
        <translation>ファイルを判定</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>開く…</translation>
    </message>
    <message>
        <source>Open a table or a project.</source>
        <translation>表またはプロジェクトを開きます。</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>サンプル</translation>
    </message>
    <message>
        <source>Choose a sample table.</source>
        <translation>サンプルの表を選びます。</translation>
    </message>
    <message>
        <source>Network</source>
        <translation>ネットワーク</translation>
    </message>
    <message>
        <source>A named set of settings (preset).</source>
        <translation>名前の付いた設定の組（プリセット）です。</translation>
    </message>
    <message>
        <source>More…</source>
        <translation>詳細…</translation>
    </message>
    <message>
        <source>Every other setting.</source>
        <translation>その他のすべての設定です。</translation>
    </message>
    <message>
        <source>Train</source>
        <translation>学習</translation>
    </message>
    <message>
        <source>Train or pause (Space).</source>
        <translation>学習または一時停止（スペースキー）。</translation>
    </message>
    <message>
        <source>Stop this run here</source>
        <translation>ここで学習を終える</translation>
    </message>
    <message>
        <source>Reset to an untrained network</source>
        <translation>未学習の状態に戻す</translation>
    </message>
    <message>
        <source>Step one epoch</source>
        <translation>1 エポック進める</translation>
    </message>
    <message>
        <source>Watch</source>
        <translation>観察</translation>
    </message>
    <message>
        <source>Instant</source>
        <translation>高速</translation>
    </message>
    <message>
        <source>Paced to about six seconds, or flat out. The numbers are the same.</source>
        <translation>約 6 秒かけて見せるか、全速で進めます。結果の数値は同じです。</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>進み具合</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>一時停止</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>再開</translation>
    </message>
    <message>
        <source>Save as</source>
        <translation>名前を付けて保存</translation>
    </message>
    <message>
        <source>A file of that name, ending in {suffix}, exists. Replace it?</source>
        <translation>同じ名前の {suffix} ファイルがあります。置き換えますか？</translation>
    </message>
    <message>
        <source>average</source>
        <translation>平均</translation>
    </message>
    <message>
        <source>(not known)</source>
        <translation>（不明）</translation>
    </message>
    <message>
        <source>Type measurements, or click a row anywhere, and the network on screen answers.</source>
        <translation>測定値を入力するか、どこかで行をクリックすると、表示中のネットワークが判定します。</translation>
    </message>
    <message>
        <source>Counts as missing.</source>
        <translation>欠損値として扱います。</translation>
    </message>
    <message>
        <source>Read without its unit.</source>
        <translation>単位を除いて読みました。</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>コピー</translation>
    </message>
    <message>
        <source>Select all</source>
        <translation>すべて選択</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>ファイル(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>開く(&amp;O)…</translation>
    </message>
    <message>
        <source>&amp;Recent files</source>
        <translation>最近使ったファイル(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Unsaved work</source>
        <translation>未保存の作業(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Paste cells</source>
        <translation>セルを貼り付け(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Save project</source>
        <translation>プロジェクトを保存(&amp;S)</translation>
    </message>
    <message>
        <source>Save project &amp;as…</source>
        <translation>名前を付けて保存(&amp;A)…</translation>
    </message>
    <message>
        <source>&amp;Classify a file…</source>
        <translation>ファイルを判定(&amp;C)…</translation>
    </message>
    <message>
        <source>&amp;Export</source>
        <translation>書き出し(&amp;E)</translation>
    </message>
    <message>
        <source>Take-away page (HTML)…</source>
        <translation>配布用ページ (HTML)…</translation>
    </message>
    <message>
        <source>Weights (CSV)…</source>
        <translation>重み係数 (CSV)…</translation>
    </message>
    <message>
        <source>Error history (CSV)…</source>
        <translation>誤差の履歴 (CSV)…</translation>
    </message>
    <message>
        <source>Test outputs (CSV)…</source>
        <translation>テストの出力値 (CSV)…</translation>
    </message>
    <message>
        <source>Network (ONNX)…</source>
        <translation>ネットワーク (ONNX)…</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>終了(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Samples</source>
        <translation>サンプル(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Train</source>
        <translation>学習(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Train or pause</source>
        <translation>学習／一時停止(&amp;T)</translation>
    </message>
    <message>
        <source>Train more</source>
        <translation>続けて学習</translation>
    </message>
    <message>
        <source>Replay this run</source>
        <translation>この学習を再生</translation>
    </message>
    <message>
        <source>Undo deleting a run</source>
        <translation>学習結果の削除を取り消す</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>表示(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Present</source>
        <translation>発表モード(&amp;P)</translation>
    </message>
    <message>
        <source>As the system</source>
        <translation>システムに合わせる</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>ライト</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>ダーク</translation>
    </message>
    <message>
        <source>T&amp;heme</source>
        <translation>テーマ(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Language</source>
        <translation>言語 / Language(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>ヘルプ(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Guided tour</source>
        <translation>ガイドツアー(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;About</source>
        <translation>このアプリについて(&amp;A)</translation>
    </message>
    <message>
        <source>none</source>
        <translation>なし</translation>
    </message>
    <message>
        <source>Watch a small neural network learn, then use it. MIT licence.

Samples: iris by E. Anderson and R. A. Fisher; penguins by K. Gorman and Palmer Station LTER; wine by M. Forina and others.</source>
        <translation>小さなニューラルネットワークの学習を観察し、そのまま使えます。MIT ライセンス。

サンプル: アヤメは E. Anderson と R. A. Fisher、ペンギンは K. Gorman と Palmer Station LTER、ワインは M. Forina ほかによります。</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>閉じる</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>中止</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>読み込み中…</translation>
    </message>
    <message>
        <source>Classifying…</source>
        <translation>判定中…</translation>
    </message>
    <message>
        <source>Saving…</source>
        <translation>保存中…</translation>
    </message>
    <message>
        <source>Copying…</source>
        <translation>コピー中…</translation>
    </message>
    <message>
        <source>Class column</source>
        <translation>クラスの列</translation>
    </message>
    <message>
        <source>Use this column</source>
        <translation>この列を使う</translation>
    </message>
    <message>
        <source>Classify these rows</source>
        <translation>この表を判定する</translation>
    </message>
    <message>
        <source>Classify a file…</source>
        <translation>ファイルを判定…</translation>
    </message>
    <message>
        <source>Paste rows</source>
        <translation>行を貼り付け</translation>
    </message>
    <message>
        <source>Save as CSV…</source>
        <translation>CSV で保存…</translation>
    </message>
    <message>
        <source>Made with another network</source>
        <translation>別のネットワークによる結果</translation>
    </message>
    <message>
        <source>Classify again</source>
        <translation>判定し直す</translation>
    </message>
    <message>
        <source>Classified rows</source>
        <translation>判定した行</translation>
    </message>
    <message>
        <source>Prediction: the network on screen answers for every row of another table.</source>
        <translation>予測: 表示中のネットワークが、別の表の各行を判定します。</translation>
    </message>
    <message>
        <source>What are these new rows?</source>
        <translation>新しい行はどの種類？</translation>
    </message>
    <message>
        <source>Drop a file here, or paste rows from a spreadsheet. They need these columns, by name in any order, or in this order if they have no names: {columns}.</source>
        <translation>ここにファイルをドロップするか、表計算ソフトから行を貼り付けてください。次の列が必要です（列名があれば順不同、なければこの順）: {columns}。</translation>
    </message>
    <message>
        <source>The run history. Tick runs to overlay them; click one to bring it back.</source>
        <translation>学習の履歴です。チェックすると曲線を重ね、クリックするとその結果に戻ります。</translation>
    </message>
    <message>
        <source>What have you tried?</source>
        <translation>何を試した？</translation>
    </message>
    <message>
        <source>Learning rates</source>
        <translation>学習率</translation>
    </message>
    <message>
        <source>Many starts</source>
        <translation>多数の初期値</translation>
    </message>
    <message>
        <source>Cross-validation</source>
        <translation>交差検証</translation>
    </message>
    <message>
        <source>What matters</source>
        <translation>重要な列</translation>
    </message>
    <message>
        <source>The error curves of the ticked runs, on a logarithmic scale.</source>
        <translation>チェックした学習結果の誤差曲線（対数目盛）です。</translation>
    </message>
    <message>
        <source>Which run learned best?</source>
        <translation>よく学習できたのは？</translation>
    </message>
    <message>
        <source>Giving two classes one name merges them.</source>
        <translation>2 つのクラスを同じ名前にすると統合されます。</translation>
    </message>
    <message>
        <source>The column that the network learns to tell.</source>
        <translation>ネットワークが見分け方を学ぶ列です。</translation>
    </message>
    <message>
        <source>File format…</source>
        <translation>ファイル形式…</translation>
    </message>
    <message>
        <source>Class names…</source>
        <translation>クラス名…</translation>
    </message>
    <message>
        <source>Split…</source>
        <translation>分け方…</translation>
    </message>
    <message>
        <source>How the file was understood. You can overrule any of it.</source>
        <translation>ファイルをどう解釈したかを示します。どれも変更できます。</translation>
    </message>
    <message>
        <source>What was decided?</source>
        <translation>どう読み取った？</translation>
    </message>
    <message>
        <source>Rows of the table</source>
        <translation>表の行</translation>
    </message>
    <message>
        <source>Next marked cell</source>
        <translation>次の要確認セル</translation>
    </message>
    <message>
        <source>The table, numbered by its lines in the file. Shaded cells needed a decision.</source>
        <translation>ファイルの行番号を付けた表です。色付きのセルは判断が必要だった箇所です。</translation>
    </message>
    <message>
        <source>What is in the table?</source>
        <translation>表の中身は？</translation>
    </message>
    <message>
        <source>Each column&apos;s distribution by class. Ticked columns are the network&apos;s features.</source>
        <translation>各列のクラス別の分布です。チェックした列が特徴量になります。</translation>
    </message>
    <message>
        <source>Which columns help?</source>
        <translation>役に立つ列は？</translation>
    </message>
    <message>
        <source>{train:,} rows train the network, and {test:,} are kept back to test it.</source>
        <translation>{train:,} 行を学習に使い、{test:,} 行をテスト用に取っておきます。</translation>
    </message>
    <message>
        <source>training</source>
        <translation>学習用</translation>
    </message>
    <message>
        <source>test</source>
        <translation>テスト用</translation>
    </message>
    <message>
        <source>set aside</source>
        <translation>除外</translation>
    </message>
    <message>
        <source>Used for</source>
        <translation>用途</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>クラス</translation>
    </message>
    <message>
        <source>Made with other settings</source>
        <translation>別の設定による結果</translation>
    </message>
    <message>
        <source>{share:.0%} done</source>
        <translation>{share:.0%} 完了</translation>
    </message>
    <message>
        <source>Stopped early.</source>
        <translation>途中で中止しました。</translation>
    </message>
    <message>
        <source>Takes about a second.</source>
        <translation>約 1 秒かかります。</translation>
    </message>
    <message>
        <source>Takes about {count:.0f} seconds.</source>
        <translation>約 {count:.0f} 秒かかります。</translation>
    </message>
    <message>
        <source>Takes about {count:,.0f} minutes.</source>
        <translation>約 {count:,.0f} 分かかります。</translation>
    </message>
    <message>
        <source>Learning rate</source>
        <translation>学習率</translation>
    </message>
    <message>
        <source>Use this rate</source>
        <translation>この学習率を使う</translation>
    </message>
    <message>
        <source>Trains 32 rates from the same start, and judges them on rows held out of the training set. The test rows play no part.</source>
        <translation>同じ初期値から 32 通りの学習率で学習し、学習用データから取り分けた行で評価します。テスト用の行は使いません。</translation>
    </message>
    <message>
        <source>Which learning rate?</source>
        <translation>学習率はいくつがよい？</translation>
    </message>
    <message>
        <source>Try learning rates</source>
        <translation>学習率を試す</translation>
    </message>
    <message>
        <source>Rates from {low:g} to {high:g} do well; {best:g} is a safe choice. Judged on {rows:,} rows held out of the training set.</source>
        <translation>{low:g} から {high:g} までが良好で、{best:g} が無難です。学習用データから取り分けた {rows:,} 行で評価しました。</translation>
    </message>
    <message>
        <source>Rate {rate}</source>
        <translation>学習率 {rate}</translation>
    </message>
    <message>
        <source>Trains the same network from many random starting weights, and counts the scores.</source>
        <translation>同じネットワークを多数のランダムな初期値から学習させ、成績を集計します。</translation>
    </message>
    <message>
        <source>Was that luck?</source>
        <translation>まぐれではない？</translation>
    </message>
    <message>
        <source>Try many starts</source>
        <translation>多数の初期値を試す</translation>
    </message>
    <message>
        <source>Scores so far, at epoch {epoch:,}.</source>
        <translation>エポック {epoch:,} 時点の途中経過です。</translation>
    </message>
    <message>
        <source>Click a bar to open one of its runs.</source>
        <translation>棒をクリックすると、その学習結果を 1 つ開きます。</translation>
    </message>
    <message>
        <source>Accuracy in cross-validation</source>
        <translation>交差検証の正解率</translation>
    </message>
    <message>
        <source>One test set can be easy or hard by chance; the article&apos;s is easy. Here every row takes a turn as a test row, which gives a fairer figure.</source>
        <translation>1 組のテストは偶然やさしくも難しくもなります（記事のものはやさしい組です）。すべての行を順にテストに回すと、より公平な値が得られます。</translation>
    </message>
    <message>
        <source>{count} folds</source>
        <translation>{count} 分割</translation>
    </message>
    <message>
        <source>How good is it really?</source>
        <translation>本当の実力は？</translation>
    </message>
    <message>
        <source>Cross-validate</source>
        <translation>交差検証する</translation>
    </message>
    <message>
        <source>Share right; each dot is one fold</source>
        <translation>正解率（点は各分割の結果）</translation>
    </message>
    <message>
        <source>Permutation importance</source>
        <translation>並べ替え重要度</translation>
    </message>
    <message>
        <source>Permutation importance: shuffles one column at a time among the test rows, and sees how much the trained network on screen suffers.</source>
        <translation>並べ替え重要度: テスト用の行の中で列を 1 つずつ混ぜ、表示中の学習済みネットワークの成績がどれだけ落ちるかを調べます。</translation>
    </message>
    <message>
        <source>Which measurements matter?</source>
        <translation>どの測定値が効いている？</translation>
    </message>
    <message>
        <source>Shuffle each column</source>
        <translation>各列を混ぜてみる</translation>
    </message>
    <message>
        <source>Accuracy lost; each dot is one shuffle</source>
        <translation>正解率の低下（点は各回の結果）</translation>
    </message>
    <message>
        <source>The {shown} columns that matter most, on {rows:,} test rows. Columns that say the same thing can stand in for each other, and so look less important.</source>
        <translation>テスト用 {rows:,} 行で影響の大きかった {shown} 列です。同じ情報を持つ列は互いに補い合うため、重要度が低く見えます。</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>削除</translation>
    </message>
    <message>
        <source>Every run that you train is kept here.</source>
        <translation>学習した結果はすべてここに残ります。</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>名前を変更</translation>
    </message>
    <message>
        <source>{score} right at epoch {epoch:,}</source>
        <translation>エポック {epoch:,} で {score} 正解</translation>
    </message>
    <message>
        <source>Deleted the run “{name}”.</source>
        <translation>学習結果「{name}」を削除しました。</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>元に戻す</translation>
    </message>
    <message>
        <source>Across</source>
        <translation>横軸</translation>
    </message>
    <message>
        <source>Up</source>
        <translation>縦軸</translation>
    </message>
    <message>
        <source>Decision regions: the network&apos;s answer at every point. Drag the cross to move the form&apos;s values.</source>
        <translation>決定領域: 各点でのネットワークの判定です。十字をドラッグすると入力欄の値が変わります。</translation>
    </message>
    <message>
        <source>Where does it draw the line?</source>
        <translation>境界線はどこ？</translation>
    </message>
    <message>
        <source>The confusion matrix of the test rows. Recall is the share of a class that was found; precision is the share of an answer that was right.</source>
        <translation>テスト用の行の混同行列です。再現率はそのクラスを見つけた割合、適合率はその判定が正しかった割合です。</translation>
    </message>
    <message>
        <source>What does it mix up?</source>
        <translation>何と何を間違える？</translation>
    </message>
    <message>
        <source>Held at the form&apos;s values: {values}</source>
        <translation>入力欄の値に固定: {values}</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>データ</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>学習</translation>
    </message>
    <message>
        <source>Map</source>
        <translation>マップ</translation>
    </message>
    <message>
        <source>Step by step</source>
        <translation>1 ステップずつ</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比較</translation>
    </message>
    <message>
        <source>Classify</source>
        <translation>判定</translation>
    </message>
    <message>
        <source>Pages</source>
        <translation>ページ</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>戻る</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>次へ</translation>
    </message>
    <message>
        <source>One update of backpropagation, from the epoch on screen. Looking does not change the run.</source>
        <translation>表示中のエポックから、誤差逆伝搬法の更新を 1 回分たどります。見るだけでは学習結果は変わりません。</translation>
    </message>
    <message>
        <source>Unit</source>
        <translation>ノード</translation>
    </message>
    <message>
        <source>The unit whose numbers are shown.</source>
        <translation>数値を表示するノードです。</translation>
    </message>
    <message>
        <source>The numbers of one update</source>
        <translation>更新 1 回分の数値</translation>
    </message>
    <message>
        <source>The weighted sum of one unit, and the change to each of its weights.</source>
        <translation>1 つのノードの重み付き和と、各重み係数の修正量です。</translation>
    </message>
    <message>
        <source>What are the numbers?</source>
        <translation>実際の数値は？</translation>
    </message>
    <message>
        <source>The activation function: it turns a unit&apos;s sum into its output.</source>
        <translation>活性化関数: ノードの合計を出力値に変えます。</translation>
    </message>
    <message>
        <source>Where does the sum land?</source>
        <translation>合計はどこに来る？</translation>
    </message>
    <message>
        <source>The network, lit by this row&apos;s values.</source>
        <translation>この行の値で色付けしたネットワークです。</translation>
    </message>
    <message>
        <source>Which way does it flow?</source>
        <translation>どう流れる？</translation>
    </message>
    <message>
        <source>Sum</source>
        <translation>合計</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>入力</translation>
    </message>
    <message>
        <source>× Weight</source>
        <translation>× 重み係数</translation>
    </message>
    <message>
        <source>= Product</source>
        <translation>= 積</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>修正量</translation>
    </message>
    <message>
        <source>New weight</source>
        <translation>新しい重み</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>誤差</translation>
    </message>
    <message>
        <source>Accuracy</source>
        <translation>正解率</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>対数</translation>
    </message>
    <message>
        <source>A logarithmic scale shows small errors.</source>
        <translation>対数目盛にすると小さな誤差が見えます。</translation>
    </message>
    <message>
        <source>The loss: how far the outputs are from the ideal ones, on average, after each epoch.</source>
        <translation>誤差関数: 各エポックの後で、出力値が理想値から平均してどれだけ離れているかを示します。</translation>
    </message>
    <message>
        <source>How wrong is it?</source>
        <translation>どれくらい間違えている？</translation>
    </message>
    <message>
        <source>Bars</source>
        <translation>棒</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表</translation>
    </message>
    <message>
        <source>The outputs for the test set: rows that played no part in training.</source>
        <translation>テスト用データ（学習に使っていない行）に対する出力値です。</translation>
    </message>
    <message>
        <source>How does it do on flowers it has never seen?</source>
        <translation>初めて見る花ではどう？</translation>
    </message>
    <message>
        <source>How does it do on rows it has never seen?</source>
        <translation>初めて見る行ではどう？</translation>
    </message>
    <message>
        <source>Numbers</source>
        <translation>数値</translation>
    </message>
    <message>
        <source>Heat map</source>
        <translation>色</translation>
    </message>
    <message>
        <source>Units of the weights</source>
        <translation>重み係数の単位</translation>
    </message>
    <message>
        <source>for the hidden units&apos; outputs</source>
        <translation>隠れ層の出力に対する値</translation>
    </message>
    <message>
        <source>Double-click to edit, while not training.</source>
        <translation>学習中でなければ、ダブルクリックで編集できます。</translation>
    </message>
    <message>
        <source>Bias (frozen)</source>
        <translation>バイアス(固定)</translation>
    </message>
    <message>
        <source>The weights: each input is multiplied by one on its way to the next unit.</source>
        <translation>重み係数: 各入力は、これを掛けられて次のノードに伝わります。</translation>
    </message>
    <message>
        <source>What has it learned?</source>
        <translation>何を学んだ？</translation>
    </message>
    <message>
        <source>The activation function</source>
        <translation>活性化関数</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>出力</translation>
    </message>
    <message>
        <source>Outputs for the form&apos;s values</source>
        <translation>入力欄の値に対する出力値</translation>
    </message>
    <message>
        <source>Confusion matrix</source>
        <translation>混同行列</translation>
    </message>
    <message>
        <source>Precision</source>
        <translation>適合率</translation>
    </message>
    <message>
        <source>Recall</source>
        <translation>再現率</translation>
    </message>
    <message>
        <source>The network&apos;s answer</source>
        <translation>ネットワークの判定</translation>
    </message>
    <message>
        <source>Really</source>
        <translation>正解</translation>
    </message>
    <message>
        <source>Really {truth}, answered {answer}: {count:,}
Recall of {truth}: {recall}
Precision of {answer}: {precision}</source>
        <translation>正解 {truth}、判定 {answer}: {count:,}
{truth} の再現率: {recall}
{answer} の適合率: {precision}</translation>
    </message>
    <message>
        <source>Network diagram</source>
        <translation>ネットワーク図</translation>
    </message>
    <message>
        <source>The strongest {count} of {total:,} weights</source>
        <translation>重み係数 {total:,} 本のうち上位 {count} 本</translation>
    </message>
    <message>
        <source>Distribution of each column by class</source>
        <translation>各列のクラス別の分布</translation>
    </message>
    <message>
        <source>Columns used</source>
        <translation>使う列</translation>
    </message>
    <message>
        <source>Error by epoch</source>
        <translation>エポックごとの誤差</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>テスト</translation>
    </message>
    <message>
        <source>{name} error {error:.4g}, {share} right</source>
        <translation>{name}誤差 {error:.4g}、正解率 {share}</translation>
    </message>
    <message>
        <source>(on {count:,} rows)</source>
        <translation>（{count:,} 行で測定）</translation>
    </message>
    <message>
        <source>at epoch {epoch:,.0f}</source>
        <translation>エポック {epoch:,.0f}</translation>
    </message>
    <message>
        <source>The flower, to scale</source>
        <translation>測定値どおりの比率で描いた花</translation>
    </message>
    <message>
        <source>sepal</source>
        <translation>がく片</translation>
    </message>
    <message>
        <source>petal</source>
        <translation>花びら</translation>
    </message>
    <message>
        <source>Colour scale of the weights</source>
        <translation>重み係数の色の目盛</translation>
    </message>
    <message>
        <source>Heat map of the weights</source>
        <translation>重み係数のヒートマップ</translation>
    </message>
    <message>
        <source>Scores from many starts</source>
        <translation>多数の初期値の成績</translation>
    </message>
    <message>
        <source>Test rows right, out of {total:,}. The number on a bar counts its runs.</source>
        <translation>テスト用 {total:,} 行中の正解数。棒の上の数は学習の回数です。</translation>
    </message>
    <message>
        <source>Runs that scored {score}: {count:,}</source>
        <translation>正解数 {score} の学習: {count:,} 回</translation>
    </message>
    <message>
        <source>Decision regions</source>
        <translation>決定領域</translation>
    </message>
    <message>
        <source>Outlined: test rows.</source>
        <translation>縁取りはテスト用。</translation>
    </message>
    <message>
        <source>a mistake, in the answer&apos;s colour</source>
        <translation>誤り（色は判定したクラス）</translation>
    </message>
    <message>
        <source>the form</source>
        <translation>入力欄の値</translation>
    </message>
    <message>
        <source>{count:,} rows drawn.</source>
        <translation>{count:,} 行を表示。</translation>
    </message>
    <message>
        <source>Outputs for each test row</source>
        <translation>テスト用の各行の出力値</translation>
    </message>
    <message>
        <source>Test rows</source>
        <translation>テスト用の行</translation>
    </message>
    <message>
        <source>Bars, left to right: {outputs}. Ticks mark the ideal. × is a miss; the shape below is its answer.</source>
        <translation>棒は左から {outputs}。横線は理想値。× は誤りで、下の印がその判定です。</translation>
    </message>
    <message>
        <source>Mistakes</source>
        <translation>誤り</translation>
    </message>
    <message>
        <source>{correct:,} of {total:,}</source>
        <translation>{correct:,} / {total:,}</translation>
    </message>
    <message>
        <source>{name}: {output:.10f} (ideal&#xa0;{ideal:.0f})</source>
        <translation>{name}: {output:.10f}（理想値 {ideal:.0f}）</translation>
    </message>
    <message>
        <source>Error curves of the ticked runs</source>
        <translation>チェックした学習結果の誤差曲線</translation>
    </message>
    <message>
        <source>(the latest {count})</source>
        <translation>（最新の {count} 件）</translation>
    </message>
    <message>
        <source>Train a few runs with different settings, and their curves meet here.</source>
        <translation>設定を変えて何度か学習すると、ここに曲線が並びます。</translation>
    </message>
    <message>
        <source>too slow</source>
        <translation>遅すぎ</translation>
    </message>
    <message>
        <source>good</source>
        <translation>良好</translation>
    </message>
    <message>
        <source>too high</source>
        <translation>大きすぎ</translation>
    </message>
    <message>
        <source>Error for each learning rate</source>
        <translation>学習率ごとの誤差</translation>
    </message>
    <message>
        <source>Held-out error</source>
        <translation>検証誤差</translation>
    </message>
    <message>
        <source>Final error</source>
        <translation>最終誤差</translation>
    </message>
    <message>
        <source>Comma</source>
        <translation>カンマ</translation>
    </message>
    <message>
        <source>Semicolon</source>
        <translation>セミコロン</translation>
    </message>
    <message>
        <source>Tab</source>
        <translation>タブ</translation>
    </message>
    <message>
        <source>Spaces</source>
        <translation>空白</translation>
    </message>
    <message>
        <source>Sheet</source>
        <translation>シート</translation>
    </message>
    <message>
        <source>Header</source>
        <translation>見出し行</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>あり</translation>
    </message>
    <message>
        <source>no</source>
        <translation>なし</translation>
    </message>
    <message>
        <source>Separator</source>
        <translation>区切り文字</translation>
    </message>
    <message>
        <source>Decimal mark</source>
        <translation>小数点</translation>
    </message>
    <message>
        <source>Encoding</source>
        <translation>文字コード</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自動</translation>
    </message>
    <message>
        <source>How many times the network goes through all the training rows.</source>
        <translation>学習用の行すべてを何周するか（学習回数）です。</translation>
    </message>
    <message>
        <source>How far each update moves the weights. Too low crawls; too high overshoots.</source>
        <translation>1 回の更新で重み係数を動かす大きさです。小さすぎると進まず、大きすぎると行き過ぎます。</translation>
    </message>
    <message>
        <source>Decides the random starting weights. Typing one locks it.</source>
        <translation>重み係数のランダムな初期値を決めます。入力すると固定されます。</translation>
    </message>
    <message>
        <source>Units in each of up to four layers, such as 32, 16. They let it draw curves.</source>
        <translation>最大 4 層の各ノード数です（例: 32, 16）。曲がった境界線を引けるようになります。</translation>
    </message>
    <message>
        <source>How a hidden unit turns its sum into its output.</source>
        <translation>隠れ層のノードが合計を出力値に変える方法です。</translation>
    </message>
    <message>
        <source>How the outputs stand for the classes. Only softmax gives probabilities.</source>
        <translation>出力値でクラスを表す方法です。確率になるのはソフトマックスだけです。</translation>
    </message>
    <message>
        <source>How the error&apos;s slope becomes a change of weights.</source>
        <translation>誤差の傾きから重み係数の修正量を決める方法です。</translation>
    </message>
    <message>
        <source>How many rows are averaged for one update.</source>
        <translation>1 回の更新で平均する行数です。</translation>
    </message>
    <message>
        <source>Pulls the weights towards zero, against memorising (L2).</source>
        <translation>重み係数を 0 に引き寄せ、丸暗記を防ぎます (L2)。</translation>
    </message>
    <message>
        <source>The range that the starting weights are drawn from.</source>
        <translation>重み係数の初期値を選ぶ範囲です。</translation>
    </message>
    <message>
        <source>Shift and scale each number to mean 0 and spread 1 on the training rows.</source>
        <translation>学習用の行で平均 0、標準偏差 1 になるように各数値を変換します。</translation>
    </message>
    <message>
        <source>The article&apos;s program never updates its bias weights.</source>
        <translation>記事のプログラムはバイアスの重み係数を更新しません。</translation>
    </message>
    <message>
        <source>Meet the training rows in a new order in every epoch.</source>
        <translation>エポックごとに学習用の行の順序を変えます。</translation>
    </message>
    <message>
        <source>32 bits train faster on large tables.</source>
        <translation>大きな表では 32 ビットのほうが速く学習できます。</translation>
    </message>
    <message>
        <source>Which rows are kept out of training, to test on.</source>
        <translation>学習に使わずテストに回す行の選び方です。</translation>
    </message>
    <message>
        <source>The share of each class that is kept for testing, from 0.05 to 0.5.</source>
        <translation>各クラスのうちテストに回す割合です（0.05〜0.5）。</translation>
    </message>
    <message>
        <source>Decides a random split, and the order of the rows.</source>
        <translation>ランダムな分け方と行の順序を決めます。</translation>
    </message>
    <message>
        <source>Lock the seed</source>
        <translation>シードを固定</translation>
    </message>
    <message>
        <source>Start every new run from the same weights.</source>
        <translation>毎回同じ重み係数から学習を始めます。</translation>
    </message>
    <message>
        <source>Go on from these weights.</source>
        <translation>今の重み係数から学習を続けます。</translation>
    </message>
    <message>
        <source>Train {count:,} more</source>
        <translation>あと {count:,} 回学習</translation>
    </message>
    <message>
        <source>Not trained yet</source>
        <translation>まだ学習していません</translation>
    </message>
    <message>
        <source>Its weights are still random: it gets {correct:,} of {total:,} right.</source>
        <translation>重み係数はまだランダムで、{total:,} 件中 {correct:,} 件が正解です。</translation>
    </message>
    <message>
        <source>Press Train.</source>
        <translation>「学習」を押してください。</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>タイムライン</translation>
    </message>
    <message>
        <source>Drag to rewind every view to an earlier epoch.</source>
        <translation>ドラッグすると、すべての表示が前のエポックに戻ります。</translation>
    </message>
    <message>
        <source>Epoch {epoch:,} / {goal:,}</source>
        <translation>エポック {epoch:,} / {goal:,}</translation>
    </message>
    <message>
        <source>Meet the flowers</source>
        <translation>アヤメを見てみましょう</translation>
    </message>
    <message>
        <source>Here are 150 irises of three kinds, each measured in four ways. The network will learn from 120 of them. The other 30 are kept back, to test it fairly.</source>
        <translation>3 種類のアヤメ 150 本について、4 か所を測った表です。ネットワークは 120 本から学習します。残りの 30 本は公平なテストのために取っておきます。</translation>
    </message>
    <message>
        <source>Watch it learn</source>
        <translation>学習を観察する</translation>
    </message>
    <message>
        <source>Training has started. After each flower, the weights move a little in the direction that makes the error smaller. This is backpropagation. Watch the error fall.</source>
        <translation>学習が始まりました。花を 1 本見るたびに、誤差が小さくなる向きへ重み係数を少し動かします。これが誤差逆伝搬法です。誤差が下がる様子を見てください。</translation>
    </message>
    <message>
        <source>Read the bars</source>
        <translation>棒グラフを読む</translation>
    </message>
    <message>
        <source>Each pair of bars is the network&apos;s two outputs for a flower it has never seen. The dark ticks mark the ideal values. The nearest code names the kind.</source>
        <translation>2 本 1 組の棒は、初めて見る花に対する 2 つの出力値です。横線は理想値を示します。いちばん近い符号が判定になります。</translation>
    </message>
    <message>
        <source>Here is a flower with long, wide petals. Drag the petal sliders down, and see where the answer changes. Then type 44 for a length: it says that it is not sure.</source>
        <translation>花びらが長くて幅の広い花です。花びらのスライダーを下げて、判定が変わる所を探してください。長さに 44 と入力すると「判断できません」と答えます。</translation>
    </message>
    <message>
        <source>Why the article&apos;s version sometimes sticks</source>
        <translation>記事の版がときどき行き詰まる理由</translation>
    </message>
    <message>
        <source>This is the article&apos;s program from an unlucky start. Raw measurements times positive weights push an output to 1, where the sigmoid is flat and almost nothing is learned. About one start in six ends like this.</source>
        <translation>運の悪い初期値から始めた記事のプログラムです。生の測定値に正の重み係数を掛けると出力値が 1 に張り付き、シグモイド関数が平らなのでほとんど学習できません。およそ 6 回に 1 回こうなります。</translation>
    </message>
    <message>
        <source>One straight line is not enough</source>
        <translation>直線 1 本では足りない</translation>
    </message>
    <message>
        <source>In XOR, opposite corners belong together. With no hidden layer a network can only draw a straight line, so it fails however long it trains.</source>
        <translation>XOR では対角の角どうしが同じクラスです。隠れ層がないと直線しか引けないので、いくら学習してもうまくいきません。</translation>
    </message>
    <message>
        <source>Why XOR needs a hidden layer</source>
        <translation>XOR に隠れ層が必要な理由</translation>
    </message>
    <message>
        <source>Each hidden unit draws a line of its own, and the output combines them. Now the corners come apart. That is the tour: drop a table of your own on the window next.</source>
        <translation>隠れ層の各ノードがそれぞれ直線を引き、出力層がそれを組み合わせます。これで角を分けられます。ツアーは以上です。次はご自分の表をドロップしてみてください。</translation>
    </message>
    <message>
        <source>Guided tour</source>
        <translation>ガイドツアー</translation>
    </message>
    <message>
        <source>End the tour</source>
        <translation>ツアーを終える</translation>
    </message>
    <message>
        <source>Finish</source>
        <translation>終わる</translation>
    </message>
    <message>
        <source>Your work could not be kept. Save it somewhere else, or close again to lose it.</source>
        <translation>作業を自動保存できませんでした。別の場所に保存してください。もう一度閉じると作業は失われます。</translation>
    </message>
    <message>
        <source>, </source>
        <translation>、</translation>
    </message>
    <message>
        <source>{items} and {count:,} more</source>
        <translation>{items} ほか {count:,} 件</translation>
    </message>
    <message>
        <source>column {number}</source>
        <translation>列 {number}</translation>
    </message>
    <message>
        <source>Sepal length</source>
        <translation>がく片の長さ</translation>
    </message>
    <message>
        <source>Sepal width</source>
        <translation>がく片の幅</translation>
    </message>
    <message>
        <source>Petal length</source>
        <translation>花びらの長さ</translation>
    </message>
    <message>
        <source>Petal width</source>
        <translation>花びらの幅</translation>
    </message>
    <message>
        <source>Species</source>
        <translation>種類</translation>
    </message>
    <message>
        <source>not {name}</source>
        <translation>{name}以外</translation>
    </message>
    <message>
        <source>{first} to {last}</source>
        <translation>{first}〜{last}</translation>
    </message>
    <message>
        <source>Hidden {unit}</source>
        <translation>隠れ {unit}</translation>
    </message>
    <message>
        <source>Hidden layer {number}</source>
        <translation>隠れ層 {number}</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>入力</translation>
    </message>
    <message>
        <source>Hidden layer</source>
        <translation>隠れ層</translation>
    </message>
    <message>
        <source>Outputs</source>
        <translation>出力</translation>
    </message>
    <message>
        <source>Iris</source>
        <translation>アヤメ</translation>
    </message>
    <message>
        <source>Palmer penguins</source>
        <translation>パーマーのペンギン</translation>
    </message>
    <message>
        <source>Wine</source>
        <translation>ワイン</translation>
    </message>
    <message>
        <source>XOR</source>
        <translation>XOR</translation>
    </message>
    <message>
        <source>Circles</source>
        <translation>同心円</translation>
    </message>
    <message>
        <source>Spirals</source>
        <translation>渦巻き</translation>
    </message>
    <message>
        <source>{name}, {count:,} flowers</source>
        <translation>{name}、{count:,} 本</translation>
    </message>
    <message>
        <source>{name}, {count:,} rows</source>
        <translation>{name}、{count:,} 行</translation>
    </message>
    <message>
        <source>it is empty</source>
        <translation>空の列</translation>
    </message>
    <message>
        <source>it is constant</source>
        <translation>値が一定</translation>
    </message>
    <message>
        <source>it is an identifier or row number</source>
        <translation>ID または行番号</translation>
    </message>
    <message>
        <source>it holds dates or times</source>
        <translation>日付または時刻</translation>
    </message>
    <message>
        <source>it is free text</source>
        <translation>自由記述</translation>
    </message>
    <message>
        <source>it is a copy of the class column</source>
        <translation>クラスの列の写し</translation>
    </message>
    <message>
        <source>the file marks it as not for learning</source>
        <translation>ファイルで学習対象外と指定</translation>
    </message>
    <message>
        <source>you unticked it</source>
        <translation>チェックを外した列</translation>
    </message>
    <message>
        <source>for standardised inputs</source>
        <translation>標準化した入力に対する値</translation>
    </message>
    <message>
        <source>for raw measurements</source>
        <translation>生の測定値に対する値</translation>
    </message>
    <message>
        <source>Blame</source>
        <translation>逆伝搬</translation>
    </message>
    <message>
        <source>Update</source>
        <translation>更新</translation>
    </message>
    <message>
        <source>Epoch {epoch:,}, update {number:,} of {count:,}: line {line} ({truth})</source>
        <translation>エポック {epoch:,}、更新 {number:,} / {count:,}: {line} 行目（{truth}）</translation>
    </message>
    <message>
        <source>The row has passed the hidden layer. Its outputs, and a constant 1 for the bias, are the inputs of “{name}”.</source>
        <translation>この行は隠れ層を通りました。その出力値とバイアス用の定数 1 が「{name}」の入力になります。</translation>
    </message>
    <message>
        <source>The values go in, standardised: 0 is average, and 1 is one usual spread above it. The bias has a constant 1.</source>
        <translation>値を標準化して入力します。0 が平均、1 は平均より標準偏差 1 つ分大きい値です。バイアスには定数 1 が入ります。</translation>
    </message>
    <message>
        <source>The measurements go in just as they are. The bias has a constant 1.</source>
        <translation>測定値をそのまま入力します。バイアスには定数 1 が入ります。</translation>
    </message>
    <message>
        <source>Each input is multiplied by its weight towards “{name}”. The products add up to {sum}.</source>
        <translation>各入力に「{name}」への重み係数を掛けます。積の合計は {sum} です。</translation>
    </message>
    <message>
        <source>Softmax weighs this sum, {sum}, against those of the other outputs. Its share is {output}.</source>
        <translation>ソフトマックスは、この合計 {sum} をほかの出力の合計と比べます。その取り分は {output} です。</translation>
    </message>
    <message>
        <source>{function} turns the sum {sum} into the output {output}.</source>
        <translation>{function} が合計 {sum} を出力値 {output} に変えます。</translation>
    </message>
    <message>
        <source>A hidden unit has no ideal value. At the outputs, this row&apos;s error comes to {error}.</source>
        <translation>隠れ層のノードに理想値はありません。出力層で見ると、この行の誤差は {error} です。</translation>
    </message>
    <message>
        <source>The output is {output} and the ideal is {ideal}: a gap of {gap}. Over all outputs, this row&apos;s error is {error}.</source>
        <translation>出力値は {output}、理想値は {ideal} なので、差は {gap} です。すべての出力を合わせると、この行の誤差は {error} です。</translation>
    </message>
    <message>
        <source>The outputs&apos; blame flows back along the weights, times this unit&apos;s slope. Its share (delta) is {delta}.</source>
        <translation>出力側のデルタが重み係数を伝って戻り、このノードの傾きが掛かります。このノードのデルタは {delta} です。</translation>
    </message>
    <message>
        <source>Now backwards. With softmax, the unit&apos;s blame (delta) is simply the gap: {delta}.</source>
        <translation>ここから逆向きです。ソフトマックスでは、差がそのままこのノードのデルタになります: {delta}。</translation>
    </message>
    <message>
        <source>Now backwards. The unit&apos;s blame (delta) is the gap times the sigmoid&apos;s slope there: {gap} × {slope} = {delta}. A flat slope means little learning.</source>
        <translation>ここから逆向きです。このノードのデルタは、差にシグモイド関数の傾きを掛けた値です: {gap} × {slope} = {delta}。傾きが平らだと学習は進みません。</translation>
    </message>
    <message>
        <source>Each weight&apos;s slope is blame × input, averaged over this batch of {batch}, plus any decay. The optimiser ({optimiser}) turns that into a change, at the rate {rate}.</source>
        <translation>各重み係数の傾きは、デルタ × 入力をこのバッチの {batch} 行で平均し、重み減衰を加えた値です。最適化手法（{optimiser}）が学習率 {rate} でそれを修正量に変えます。</translation>
    </message>
    <message>
        <source>Each weight changes by −rate × blame × input: −{rate} × {delta} × its input. Next time, this row&apos;s error will be a little smaller.</source>
        <translation>各重み係数の修正量は −学習率 × デルタ × 入力、つまり −{rate} × {delta} × 入力です。次回はこの行の誤差が少し小さくなります。</translation>
    </message>
    <message>
        <source>The bias is frozen, as in the article.</source>
        <translation>記事と同じく、バイアスは固定です。</translation>
    </message>
    <message>
        <source>Give at most {low} hidden layers of 1 to {high:,} units each, such as 32,16.</source>
        <translation>隠れ層は {low} 層まで、各層 1〜{high:,} ノードで指定してください（例: 32,16）。</translation>
    </message>
    <message>
        <source>That column has {count:,} such cells.</source>
        <translation>この列には同様のセルが {count:,} 個あります。</translation>
    </message>
    <message>
        <source>The class is “{label}”: {classes}.</source>
        <translation>クラスは「{label}」です: {classes}。</translation>
    </message>
    <message>
        <source>Left out because {reason}: {columns}.</source>
        <translation>使わない列（{reason}）: {columns}。</translation>
    </message>
    <message>
        <source>Read the sheet “{sheet}”, one of {count}.</source>
        <translation>{count} 枚のうち、シート「{sheet}」を読みました。</translation>
    </message>
    <message>
        <source>There is no header, so the first row is data.</source>
        <translation>見出し行がないので、最初の行もデータです。</translation>
    </message>
    <message>
        <source>Lines skipped as titles or comments: {lines}.</source>
        <translation>表題や注釈として読み飛ばした行: {lines}。</translation>
    </message>
    <message>
        <source>The first line counts the rows and names the classes: {names}.</source>
        <translation>最初の行は行数とクラス名を示しています: {names}。</translation>
    </message>
    <message>
        <source>Numbers use a decimal comma.</source>
        <translation>小数点はカンマです。</translation>
    </message>
    <message>
        <source>On line {line}, {column}, “{text}” was read without its unit.</source>
        <translation>{line} 行目の{column} の「{text}」は、単位を除いて読みました。</translation>
    </message>
    <message>
        <source>In {column}, “{text}” counts as “{kept}”.</source>
        <translation>{column} の「{text}」は「{kept}」と同じものとして扱います。</translation>
    </message>
    <message>
        <source>Rows set aside for having no class: {count:,} (line {lines}).</source>
        <translation>クラスがないため除外した行: {count:,} 行（{lines} 行目）。</translation>
    </message>
    <message>
        <source>Gaps filled with the training rows&apos; average: {count:,}.</source>
        <translation>学習用の行の平均で補った欠損値: {count:,} 個。</translation>
    </message>
    <message>
        <source>On line {line}, {column}, “{text}” is not a number like the rest, so it counts as missing.</source>
        <translation>{line} 行目の{column} の「{text}」は、ほかのような数値ではないため欠損値として扱います。</translation>
    </message>
    <message>
        <source>Rows that end early have their last cells missing: line {lines}.</source>
        <translation>途中で終わっている行は、残りのセルを欠損値とします: {lines} 行目。</translation>
    </message>
    <message>
        <source>In {column}, “{text}” could have a decimal mark or a thousands separator. It was read as {value}; choose the decimal mark if that is wrong.</source>
        <translation>{column} の「{text}」は、小数点とも桁区切りとも読めます。{value} として読みました。違う場合は小数点を指定してください。</translation>
    </message>
    <message>
        <source>The class “{text}” has only one row (line {line}), so it cannot be tested. If it is a slip, rename it to the class that was meant.</source>
        <translation>クラス「{text}」は 1 行（{line} 行目）しかないため、テストできません。入力ミスなら、正しいクラス名に変更してください。</translation>
    </message>
    <message>
        <source>The file cannot be opened ({reason}).</source>
        <translation>ファイルを開けません（{reason}）。</translation>
    </message>
    <message>
        <source>The file is empty.</source>
        <translation>ファイルが空です。</translation>
    </message>
    <message>
        <source>This is a binary or packed file, or text in a rare encoding. Save it as xlsx or UTF-8 CSV.</source>
        <translation>バイナリや圧縮ファイルか、まれな文字コードです。xlsx か UTF-8 の CSV で保存してください。</translation>
    </message>
    <message>
        <source>There are too few rows with a class ({count}). Learning and testing need at least {limit}, with two or more of one class.</source>
        <translation>クラスのある行が少なすぎます（{count} 行）。学習とテストには {limit} 行以上、かつ同じクラスの行が 2 行以上必要です。</translation>
    </message>
    <message>
        <source>This is not a readable workbook: it is damaged, has a password, or is another kind of archive. Save the table as CSV or xlsx.</source>
        <translation>読み取れるブックではありません。壊れているか、パスワード付きか、別の種類の圧縮ファイルです。CSV か xlsx で保存してください。</translation>
    </message>
    <message>
        <source>It is larger than the limit of {limit:,} MB, packed or unpacked.</source>
        <translation>ファイルまたは展開後の大きさが上限の {limit:,} MB を超えています。</translation>
    </message>
    <message>
        <source>The table has more rows than the limit of {limit:,}.</source>
        <translation>表の行数が上限の {limit:,} を超えています。</translation>
    </message>
    <message>
        <source>The table has more columns than the limit of {limit:,}.</source>
        <translation>表の列数が上限の {limit:,} を超えています。</translation>
    </message>
    <message>
        <source>The table has more cells than the limit of {limit:,}.</source>
        <translation>表のセル数が上限の {limit:,} を超えています。</translation>
    </message>
    <message>
        <source>With {count:,} different values, {column} is past the limit of {limit} classes.</source>
        <translation>{column} には値が {count:,} 種類あり、クラス数の上限 {limit} を超えています。</translation>
    </message>
    <message>
        <source>There are no rows of data.</source>
        <translation>データの行がありません。</translation>
    </message>
    <message>
        <source>Line {line} has {found} cells where the table has {expected}. Look there for a stray separator, or a decimal comma without quotes.</source>
        <translation>{line} 行目のセルは {found} 個ですが、表は {expected} 列です。余分な区切り文字や、引用符のない小数点のカンマがないか確認してください。</translation>
    </message>
    <message>
        <source>A quote on line {line} is never closed, or a cell there is far too long.</source>
        <translation>{line} 行目の引用符が閉じていないか、セルが長すぎます。</translation>
    </message>
    <message>
        <source>Which column is the class? It could be: {options}.</source>
        <translation>どの列がクラスですか？ 候補: {options}。</translation>
    </message>
    <message>
        <source>No column looks like a class, which has a few values that repeat.</source>
        <translation>クラスらしい列（少数の値が繰り返す列）がありません。</translation>
    </message>
    <message>
        <source>There is no column “{text}”. The columns are: {columns}.</source>
        <translation>列「{text}」はありません。列は次のとおりです: {columns}。</translation>
    </message>
    <message>
        <source>There is no sheet “{sheet}”. The sheets are: {names}.</source>
        <translation>シート「{sheet}」はありません。シートは次のとおりです: {names}。</translation>
    </message>
    <message>
        <source>The text cannot be read in the encoding “{encoding}”.</source>
        <translation>文字コード「{encoding}」では読めません。</translation>
    </message>
    <message>
        <source>With {count:,} different numbers, {column} is a continuous measurement, not a class. Choose a column with a few values that repeat.</source>
        <translation>{column} には数値が {count:,} 種類あり、クラスではなく連続的な測定値です。少数の値が繰り返す列を選んでください。</translation>
    </message>
    <message>
        <source>Every class in {column} has only one row. Choose a column whose values repeat.</source>
        <translation>{column} のクラスはどれも 1 行しかありません。値が繰り返す列を選んでください。</translation>
    </message>
    <message>
        <source>There is at most a single class in {column}. Learning needs two classes or more.</source>
        <translation>{column} にはクラスが 1 つ以下しかありません。学習には 2 つ以上必要です。</translation>
    </message>
    <message>
        <source>Apart from the class, no column is left to learn from.</source>
        <translation>クラスのほかに、学習に使える列がありません。</translation>
    </message>
    <message>
        <source>There are more than {limit} different words in {column}, too many to learn from.</source>
        <translation>{column} には語が {limit} 種類より多くあり、学習には使えません。</translation>
    </message>
    <message>
        <source>The network needs columns that are missing here: {columns}.</source>
        <translation>ネットワークに必要な列がありません: {columns}。</translation>
    </message>
    <message>
        <source>There are {found} columns and no names to match them by. The network needs these {expected}, in order: {columns}.</source>
        <translation>列は {found} 個で、照合できる列名がありません。次の {expected} 列がこの順で必要です: {columns}。</translation>
    </message>
    <message>
        <source>The network learned {column} in {unit}, but here it is in {text}.</source>
        <translation>ネットワークは{column} を {unit} で学習しましたが、この表では {text} です。</translation>
    </message>
    <message>
        <source>{setting} must be a number from {low} to {high}.</source>
        <translation>{setting}には {low} から {high} までの数値を指定してください。</translation>
    </message>
    <message>
        <source>That network has {count:,} weights; the limit is {limit:,}. Use fewer units.</source>
        <translation>そのネットワークの重み係数は {count:,} 個で、上限の {limit:,} を超えます。ノード数を減らしてください。</translation>
    </message>
    <message>
        <source>The weights grew without bound, so training stopped and kept those of epoch {epoch:,}. Lower the learning rate.</source>
        <translation>重み係数が発散したため学習を止め、エポック {epoch:,} の値を残しました。学習率を下げてください。</translation>
    </message>
    <message>
        <source>There is no trained network yet. Train one first.</source>
        <translation>学習済みのネットワークがありません。先に学習してください。</translation>
    </message>
    <message>
        <source>The file cannot be saved ({reason}). Any earlier one is unchanged.</source>
        <translation>ファイルを保存できません（{reason}）。以前のファイルはそのままです。</translation>
    </message>
    <message>
        <source>That would overwrite the input. Choose another name.</source>
        <translation>入力ファイルを上書きしてしまいます。別の名前にしてください。</translation>
    </message>
    <message>
        <source>This project file is damaged, or is not a project.</source>
        <translation>プロジェクトファイルが壊れているか、プロジェクトではありません。</translation>
    </message>
    <message>
        <source>This project is in format {version}, from a newer iris-gui. Update to open it.</source>
        <translation>新しい iris-gui の形式（{version}）のプロジェクトです。開くには更新してください。</translation>
    </message>
    <message>
        <source>ONNX export needs one more package: python -m pip install onnx</source>
        <translation>ONNX の書き出しにはパッケージがもう 1 つ必要です: python -m pip install onnx</translation>
    </message>
    <message>
        <source>Article, as written</source>
        <translation>記事のまま</translation>
    </message>
    <message>
        <source>Article, repaired</source>
        <translation>記事の改良版</translation>
    </message>
    <message>
        <source>General purpose</source>
        <translation>汎用</translation>
    </message>
    <message>
        <source>Epochs</source>
        <translation>エポック数</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>シード</translation>
    </message>
    <message>
        <source>Hidden layers</source>
        <translation>隠れ層</translation>
    </message>
    <message>
        <source>Activation</source>
        <translation>活性化関数</translation>
    </message>
    <message>
        <source>Optimiser</source>
        <translation>最適化手法</translation>
    </message>
    <message>
        <source>Batch size</source>
        <translation>バッチサイズ</translation>
    </message>
    <message>
        <source>Weight decay</source>
        <translation>重み減衰</translation>
    </message>
    <message>
        <source>Starting weights</source>
        <translation>重み係数の初期値</translation>
    </message>
    <message>
        <source>Standardise the inputs</source>
        <translation>入力を標準化</translation>
    </message>
    <message>
        <source>Let the bias learn</source>
        <translation>バイアスも学習</translation>
    </message>
    <message>
        <source>Shuffle each epoch</source>
        <translation>毎回順序を混ぜる</translation>
    </message>
    <message>
        <source>Arithmetic</source>
        <translation>計算精度</translation>
    </message>
    <message>
        <source>Test share</source>
        <translation>テストの割合</translation>
    </message>
    <message>
        <source>Split seed</source>
        <translation>分け方のシード</translation>
    </message>
    <message>
        <source>Number of starts</source>
        <translation>初期値の数</translation>
    </message>
    <message>
        <source>Folds</source>
        <translation>分割数</translation>
    </message>
    <message>
        <source>Repeats</source>
        <translation>繰り返し回数</translation>
    </message>
    <message>
        <source>Sigmoid</source>
        <translation>シグモイド関数</translation>
    </message>
    <message>
        <source>tanh</source>
        <translation>tanh</translation>
    </message>
    <message>
        <source>ReLU</source>
        <translation>ReLU</translation>
    </message>
    <message>
        <source>The article&apos;s codes</source>
        <translation>記事の符号</translation>
    </message>
    <message>
        <source>One sigmoid per class</source>
        <translation>クラスごとのシグモイド</translation>
    </message>
    <message>
        <source>Softmax</source>
        <translation>ソフトマックス</translation>
    </message>
    <message>
        <source>Plain descent</source>
        <translation>勾配降下法</translation>
    </message>
    <message>
        <source>Momentum</source>
        <translation>モーメンタム</translation>
    </message>
    <message>
        <source>Adam</source>
        <translation>Adam</translation>
    </message>
    <message>
        <source>From 0 to 1</source>
        <translation>0 から 1</translation>
    </message>
    <message>
        <source>Small, around 0</source>
        <translation>0 付近の小さな値</translation>
    </message>
    <message>
        <source>The last of each class</source>
        <translation>各クラスの末尾</translation>
    </message>
    <message>
        <source>At random from each class</source>
        <translation>各クラスから無作為に</translation>
    </message>
    <message>
        <source>64 bits</source>
        <translation>64 ビット</translation>
    </message>
    <message>
        <source>32 bits</source>
        <translation>32 ビット</translation>
    </message>
    <message>
        <source>{count:,} epochs</source>
        <translation>{count:,} エポック</translation>
    </message>
    <message>
        <source>{count:,} columns</source>
        <translation>{count:,} 列</translation>
    </message>
    <message>
        <source>edited at epoch {epoch:,}</source>
        <translation>エポック {epoch:,} で編集</translation>
    </message>
    <message>
        <source>{correct:,} of {total:,} test flowers right</source>
        <translation>テスト用の花 {total:,} 本中 {correct:,} 本が正解</translation>
    </message>
    <message>
        <source>{correct:,} of {total:,} test rows right</source>
        <translation>テスト用 {total:,} 行中 {correct:,} 行が正解</translation>
    </message>
    <message>
        <source>{score}, but always misses {classes}</source>
        <translation>{score}（{classes} は全問不正解）</translation>
    </message>
    <message>
        <source>A test of this size puts the true accuracy between {low} and {high}.</source>
        <translation>この件数のテストでは、本当の正解率は {low}〜{high} と見込まれます。</translation>
    </message>
    <message>
        <source>Always missed: {classes}.</source>
        <translation>一度も当たらないクラス: {classes}。</translation>
    </message>
    <message>
        <source>Still improving: train for more epochs.</source>
        <translation>まだ良くなっています。エポック数を増やしてください。</translation>
    </message>
    <message>
        <source>The learning rate is too high: try a tenth of it.</source>
        <translation>学習率が大きすぎます。10 分の 1 にしてみてください。</translation>
    </message>
    <message>
        <source>It is memorising the training rows: try more weight decay.</source>
        <translation>学習用の行を丸暗記しています。重み減衰を大きくしてみてください。</translation>
    </message>
    <message>
        <source>Stuck: raw inputs have saturated the outputs. Try the repaired network.</source>
        <translation>行き詰まりました。生の入力で出力が飽和しています。改良版を試してください。</translation>
    </message>
    <message>
        <source>Stuck: no straight line divides these classes. Try a hidden layer.</source>
        <translation>行き詰まりました。直線では分けられません。隠れ層を試してください。</translation>
    </message>
    <message>
        <source>Stuck: it has not learned its own training rows. Try more hidden units.</source>
        <translation>行き詰まりました。学習用の行も学べていません。隠れ層のノードを増やしてください。</translation>
    </message>
    <message>
        <source>{name} is far outside the training data, which runs {low} to {high}.</source>
        <translation>{name}が学習データの範囲（{low}〜{high}）から大きく外れています。</translation>
    </message>
    <message>
        <source>Most of its values are missing.</source>
        <translation>値の大半が欠けています。</translation>
    </message>
    <message>
        <source>The outputs are far from every class&apos;s ideal.</source>
        <translation>出力値がどのクラスの理想値からも離れています。</translation>
    </message>
    <message>
        <source>No hidden layer (the same)</source>
        <translation>隠れ層なし（同じもの）</translation>
    </message>
    <message>
        <source>Starts tried: {runs:,}. They scored from {low:,} to {high:,} of {total:,}.</source>
        <translation>{runs:,} 通りの初期値で、正解数は {total:,} 件中 {low:,}〜{high:,} でした。</translation>
    </message>
    <message>
        <source>Same as the file&apos;s own class: {correct:,} of {total:,}.</source>
        <translation>ファイルのクラスと一致: {total:,} 行中 {correct:,} 行。</translation>
    </message>
    <message>
        <source>A missing value was filled in: {name}.</source>
        <translation>欠損値を補いました: {name}。</translation>
    </message>
    <message>
        <source>{name} is not a number.</source>
        <translation>{name}が数値ではありません。</translation>
    </message>
    <message>
        <source>Missing values were filled in: {name} and {count} more.</source>
        <translation>欠損値を補いました: {name} ほか {count} 個。</translation>
    </message>
    <message>
        <source>A value was never seen in training: {name}.</source>
        <translation>学習時になかった値です: {name}。</translation>
    </message>
    <message>
        <source>This network</source>
        <translation>このネットワーク</translation>
    </message>
    <message>
        <source>With no hidden layer</source>
        <translation>隠れ層なし</translation>
    </message>
    <message>
        <source>Always guessing the commonest class</source>
        <translation>常に最多のクラスと答える</translation>
    </message>
    <message>
        <source>{score} right over {folds} folds (mean and standard deviation).</source>
        <translation>{folds} 分割での正解率は {score} です（平均と標準偏差）。</translation>
    </message>
    <message>
        <source>None fell far behind the best.</source>
        <translation>大きく劣るものはありません。</translation>
    </message>
    <message>
        <source>{count:,} of them ({share}) stuck at {score:,} or fewer.</source>
        <translation>うち {count:,} 回（{share}）は {score:,} 以下で行き詰まりました。</translation>
    </message>
    <message>
        <source>Rows classified: {rows:,}. Not sure: {unsure:,}.</source>
        <translation>判定した行: {rows:,}。判断できない行: {unsure:,}。</translation>
    </message>
    <message>
        <source>Line {line}: {truth}, answered correctly</source>
        <translation>{line} 行目: {truth}、正解</translation>
    </message>
    <message>
        <source>Line {line}: {truth}, mistaken for {answer}</source>
        <translation>{line} 行目: {truth} を {answer} と誤判定</translation>
    </message>
    <message>
        <source>Go back</source>
        <translation>元に戻る</translation>
    </message>
    <message>
        <source>You are editing a copy. The run as it was trained is kept.</source>
        <translation>複製を編集しています。学習したままの結果も残っています。</translation>
    </message>
</context>
</TS>
