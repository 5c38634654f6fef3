package dev.tailrace.examples;

import java.net.InetSocketAddress;
import quickfix.ApplicationAdapter;
import quickfix.ConfigError;
import quickfix.DefaultMessageFactory;
import quickfix.MemoryStoreFactory;
import quickfix.SLF4JLogFactory;
import quickfix.Session;
import quickfix.SessionID;
import quickfix.SessionSettings;
import quickfix.SocketAcceptor;
import quickfix.field.AvgPx;
import quickfix.field.CumQty;
import quickfix.field.ExecID;
import quickfix.field.ExecType;
import quickfix.field.LastPx;
import quickfix.field.LastQty;
import quickfix.field.LeavesQty;
import quickfix.field.OrdStatus;
import quickfix.field.OrderID;
import quickfix.field.Side;
import quickfix.field.Symbol;
import quickfix.field.TransactTime;
import quickfix.fix44.ExecutionReport;

/** The other side of {@link FixFills}: an acceptor on a free local port that sends a few reports and logs out. */
final class FixVenue extends ApplicationAdapter implements AutoCloseable {
    private final SocketAcceptor acceptor;

    FixVenue() throws ConfigError {
        SessionSettings settings = settings("acceptor", "VENUE", "DESK");
        settings.setString("SocketAcceptAddress", "127.0.0.1");
        settings.setLong("SocketAcceptPort", 0);
        acceptor = new SocketAcceptor(
                this, new MemoryStoreFactory(), settings, new SLF4JLogFactory(settings), new DefaultMessageFactory());
        acceptor.start();
    }

    static SessionSettings settings(String role, String sender, String target) {
        SessionSettings settings = new SessionSettings();
        settings.setString(new SessionID("FIX.4.4", sender, target), "ConnectionType", role);
        settings.setBool("NonStopSession", true);
        settings.setLong("HeartBtInt", 30);
        return settings;
    }

    int port() {
        return ((InetSocketAddress) acceptor.getEndpoints().iterator().next().getLocalAddress()).getPort();
    }

    @Override
    public void onLogon(SessionID id) {
        Session session = Session.lookupSession(id);
        session.send(report("E1", ExecType.NEW, "MILL", "0", 0));
        session.send(report("E2", ExecType.TRADE, "MILL", "10.10", 100));
        session.send(report("E3", ExecType.TRADE, "RACE", "55.25", 40));
        session.send(report("E4", ExecType.TRADE, "MILL", "10.20", 300));
        session.send(report("E4", ExecType.TRADE, "MILL", "10.20", 300));
        session.logout();
    }

    private static ExecutionReport report(String id, char type, String symbol, String price, int qty) {
        ExecutionReport report = new ExecutionReport(
                new OrderID("O" + id),
                new ExecID(id),
                new ExecType(type),
                new OrdStatus(qty == 0 ? OrdStatus.NEW : OrdStatus.FILLED),
                new Side(Side.BUY),
                new LeavesQty(qty == 0 ? 100 : 0),
                new CumQty(qty),
                new AvgPx(Double.parseDouble(price)));
        report.set(new Symbol(symbol));
        report.set(new TransactTime());
        report.setString(LastPx.FIELD, price);
        report.setInt(LastQty.FIELD, qty);
        return report;
    }

    @Override
    public void close() {
        acceptor.stop();
    }
}
